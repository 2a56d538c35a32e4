//! The words by which headings are known, in lower case and parted by bars.

pub const WEIGHT: &str = "weight|weights|weighting|weightings|weightage|wt|importance|priority|multiplier|gewicht|\
    gewichtung|poids|peso|wgt|weighing|gewichte|gewichtungen|gewichtungsfaktor|faktorgewichtung|wichtung|\
    wichtigkeit|priorität|pondération|ponderation|coefficient|coef|coeff|pesos|ponderación|ponderacion|ponderação|\
    importancia|prioridad|\
    gewichtigung|weging|waga|váha|vikt|bobot|ağırlık|ağırlıklar|вес|权重|權重|重み|가중치";
pub const WEIGHT_PHRASES: &str = "w|how important|of total|max points|maximum points|max score|points available|\
    faktor|gew|max punkte|porcentaje";
pub const TOTAL: &str = "total|totals|sum|score|scores|overall|result|final|weighted|wtd|summe|gesamt|summen|\
    gesamtsumme|endsumme|nutzwert|gesamtnutzwert|gesamtnutzen|gesamtpunkte|gesamtpunktzahl|gesamtwertung|\
    gesamtbewertung|ergebnis|gesamtergebnis|endergebnis|auswertung|gewichtet|gewichtete|gewichteter|gewichtetes|\
    somme|totaux|totale|finale|résultat|pondéré|pondérée|suma|totales|resultado|ponderado|ponderada|\
    puntaje|puntuación|pontuação|punteggio|toplam|totaal|итого|总分|加权总分|合計";
pub const OTHER_DERIVED: &str = "rank|ranking|place|winner|average|avg|mean|subtotal|unweighted|raw|normalized|\
    normalised|share|difference|diff|cumulative|subtotals|zwischensumme|teilsumme|sous-total|sub-total|\
    ungewichtet|durchschnitt|mittelwert|moyenne|promedio|rang|rangfolge|platzierung|classement|clasificación|\
    gewinner|ganador";
/// Words that may stand beside those above without changing what the heading means.
pub const FILLER: &str = "relative|criteria|criterion|factor|grand|points|pts|rating|value|out|of|to|in|percent|the|\
    scale|our|my|row|column|net|max|der|des|punkte|punktzahl|wert|bewertung|prozent|de|du|del|en|sur|note|puntos|\
    puntuación|puntaje|pontuação";
pub const GOAL: &str = "goal|better|better when|best|ideal|prefer|preferred|type|objective|preference|impact|sense";
pub const CATEGORIES: &str = "category|group|section|theme|kategorie|gruppe|bereich|catégorie|categoría|categoria";
pub const GROUP: &str = "area|must have|must-have|mandatory|required";
pub const RATERS: &str = "rater|evaluator|judge|reviewer|assessor|scorer|panelist|panellist|juror|member|expert|\
    interviewer|respondent|voter|decision maker|rated by|scored by|bewerter|évaluateur|evaluador|avaliador";
pub const DIRECTION: &str = "direction|directions|sign|min max|max min|+ -|benefit cost|cost benefit|richtung|sens|\
    dirección";
pub const UNIT: &str = "unit|units|uom|einheit|unité|unidad";
pub const NOTE: &str = "note|notes|comment|comments|remark|remarks|description|details|rationale|why|reason|reasoning|\
    justification|explanation|bemerkung|bemerkungen|anmerkung|kommentar|beschreibung|begründung|commentaire|\
    commentaires|remarques|descripción|comentarios|justificación|observaciones";
pub const INDEX: &str = "#|no|nr|id|index|row|s no|sr no|ref|n°|nº";
pub const CRITERIA: &str = "criterion|criteria|factor|factors|attribute|attributes|requirement|requirements|feature|\
    features|decision criteria|evaluation criteria|selection criteria|aspect|dimension|metric|consideration|\
    parameter|characteristic|characteristics|capability|merkmal|paramètre|parámetro|característica|\
    kriterium|kriterien|criterias|critère|critères|critere|criteres|criterio|criterios|critério|critérios|\
    bewertungskriterien|bewertungskriterium|anforderung|anforderungen";
pub const OPTIONS: &str = "option|options|alternative|alternatives|candidate|candidates|vendor|vendors|supplier|\
    suppliers|product|products|offer|offers|choice|choices|optionen|alternativen|variante|varianten|anbieter|\
    opción|opcion|opciones|alternativa|alternativas|proveedor|fournisseur";
pub const PROBABILITY: &str = "probability|probabilities|prob|p|chance|chances|likelihood|prior|prior probability";
pub const STATES: &str = "state|states|state of nature|states of nature|scenario|scenarios|event|events";
pub const DECISION_RULES: &str = "emv|ev|expected value|expected payoff|expected monetary value|expected profit|\
    maximin|maximax|minimax|min|max|minimum|maximum|laplace|hurwicz|regret|max regret|row minimum|row maximum|\
    expected cost|expected return|expected utility|expected regret|expected opportunity loss|eol|evpi|evwpi";
pub const YARDSTICKS: &str = "min|max|minimum|maximum|best|worst|ideal|anti-ideal|highest|lowest|target|threshold|\
    benchmark|required|desired|cutoff|perfect|median|stdev|stddev|deviation";
/// The best and the worst scores in TOPSIS, as they are typed.
pub const IDEALS: &str = "A+|A*|A-|V+|V*|V-";
/// What tells states apart, as in Strong demand.
pub const OUTLOOKS: &str = "good|poor|bad|high|low|medium|moderate|average|normal|strong|weak|stable|flat|boom|bust|\
    recession|favorable|favourable|unfavorable|unfavourable|success|failure|optimistic|pessimistic|likely|expected|\
    best|base|worst|upside|downside|bull|bear|sunny|cloudy|rain|rainy|dry|wet";
pub const GRADES: &str = "excellent|great|good|fair|ok|okay|average|poor|bad|high|medium|med|low|none|strong|weak|gut|\
    mittel|schlecht|hoch|niedrig|gering|bon|moyen|faible|élevé|bueno|malo|alto|alta|medio|bajo|baja";
pub const PLACEHOLDERS: &str = "tbd|tbc|tba|n a|na|pending|unknown";
pub const MASS: &str = "kg|g|lb|lbs|oz|t|grams|pounds|kilos|tonnes";
pub const RATING: &str = "score|rating|raw|raw score|rate|points|value|punkte|bewertung|note|puntuación|puntaje|nota|\
    calificación|wertung";
pub const RANK: &str = "rank|ranking|rankings|place|position|rang|rangfolge|platz|platzierung|classement|posición|\
    puesto|clasificación";
pub const CLOSENESS: &str = "topsis score|relative closeness|closeness coefficient";
/// Marks a figure as a score times its weight.
pub const WEIGHTED: &str = "weighted|wtd|final|gewichtet|gewichtete|gewichteter|gewichtetes|gew|pondéré|pondérée|\
    ponderado|ponderada";
/// Backlog scores, which multiply or divide their parts.
pub const BACKLOG_SCORES: &str = "wsjf|wsjf score|rice|rice score|ice|ice score|cd3";
/// In brackets after a name, these show a measured quantity. Other words there are remarks.
pub const UNITS: &str = "mm|cm|m|km|in|inch|inches|ft|mi|miles|m2|m²|m3|m³|sq|sqm|sqft|l|ml|mg|g|kg|t|lb|lbs|oz|ns|µs|\
    ms|s|sec|secs|seconds|min|mins|minutes|h|hr|hrs|hours|d|days|weeks|months|years|yrs|std|stunden|tage|jahre|jours|\
    heures|ans|días|horas|años|b|kb|mb|gb|tb|kib|mib|gib|mbps|gbps|hz|khz|mhz|ghz|w|kw|wh|kwh|v|ma|mah|n|nm|pa|kpa|\
    mpa|psi|db|mph|mpg|rpm|fps|hp|mp|px|c|usd|eur|gbp|chf";
