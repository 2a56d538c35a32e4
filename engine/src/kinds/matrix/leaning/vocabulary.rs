//! Words in English, German, French and Spanish, in lower case and without accents. Each stands between bars.

/// These are never ratings.
pub const SAYS_LOWER: &str = "|lower is better|lower better|less is better|smaller is better|fewer is better|\
    weniger ist besser|niedriger ist besser|menos es mejor|rmse|mae|mse|mape|5 most expensive|\
    10 most expensive|1 cheapest|1 is cheapest|1 is best|5 is worst|10 is worst|price rank|cost rank|";

/// With one of these the name is about something else: cost savings, error handling, price/performance.
pub const TURNS_ROUND: &str = "|higher is better|higher better|more is better|saved|saving|savings|reduction|avoided|\
    avoidance|efficiency|effectiveness|performance ratio|price performance|cost performance|price to performance|\
    cost benefit|benefit cost|price quality|quality price|value for|per dollar|per euro|resale|selling price|\
    sale price|sales price|share price|stock price|trade in|error handling|failure handling|messages|tolerance|\
    transparency|predictability|stability|flexibility|competitiveness|pricing power|control|management|tracking|\
    reporting|detection|correction|coverage|mitigation|protection|resistance|isolation|insulation|cancelling|\
    canceling|to noise|cost of delay|criticality|between failures|to failure|risk adjusted|free|score|rating|discount|\
    refund|waiver|income|revenue|earned|received|collected|fixed bugs|bugs fixed|bugs found|yield|reimbursement|\
    reimbursed|assistance|subsidy|rebate|gain|gas mileage|fuel mileage|fuel economy|fuel tank|fuel capacity|\
    fuel range|km l|mpg|kmpl|rendite|erstattung|rendement|remboursement|reembolso|preis leistung|preis leistungs|\
    kosten nutzen|ersparnis|einsparung|bewertung|punkte|qualite prix|economie|economies|revente|prix de vente|\
    gestion des|gagne|calidad precio|precio calidad|ahorro|ahorrado|reventa|precio de venta|de mercado|manejo de|\
    gestion de|";

pub const LESS_IS_BETTER: &str = "|price|prices|pricing|cost|costs|fee|fees|rent|rental|licence|license|licences|\
    licenses|licensing|quote|quoted|quotation|subscription|per seat|per user|expense|expenses|expenditure|spend|\
    spending|tco|capex|opex|tuition|fare|fares|airfare|mortgage|msrp|charges|surcharge|tax|taxes|deductible|apr|\
    overhead|latency|lag|ping|delay|delays|downtime|wait|waiting|turnaround|commute|commuting|charging time|\
    charge time|payback|distance|effort|job size|story points|person days|person months|man days|man hours|file size|\
    model size|bundle size|binary size|download size|image size|install size|memory usage|memory use|cpu usage|\
    footprint|consumption|emissions|co2|noise|complaints|incidents|outages|bugs|crashes|crime|energy use|cpc|\
    energy usage|power draw|power usage|interest rate|deposit|mileage|odometer|working hours|overtime|fuel|\
    params|energy mw|energy mj|size mb|size kb|zinssatz|kaution|kilometerstand|kilometrage|kilometraje|fianza|prix|\
    cout|couts|tarif|tarifs|frais|loyer|devis|abonnement|depense|depenses|delai|delais|trajet|latence|attente|retard|\
    consommation|bruit|precio|precios|coste|costes|costo|costos|gasto|gastos|alquiler|tarifa|cuota|licencia|latencia|\
    distancia|esfuerzo|espera|retraso|trayecto|consumo|ruido|prezzo|preco|custo|prijs|pris|cena|fiyat|maliyet|harga|\
    biaya|цена|стоимость|价格|成本|parameters|l 100km|l 100 km|kwh 100km|kwh 100 km|g km|ram usage|\
    disk usage|memory mb|peak memory|cold start|jitter|perplexity|wer|pollution|waste|depreciation|jarak|waktu|fiyatı|\
    maliyeti|mesafe|tuketimi|koszt|costi|custos|kostnad|hinta|затраты|расход|价钱|费用|油耗|延迟|價格|価格|費用|가격|비용|";

/// The time that a car takes to reach a speed.
pub const SPRINTS: &str = "|0 100 km|0 100km|0 100 kmh|0 60 mph|0 62 mph|";
/// The same, as a whole name. After other words these are scales.
pub const BARE_SPRINTS: [&str; 3] = ["0-100", "0-60", "0-62"];

/// Units of what is used up or given off.
pub const USED_UP: &str = "|l 100km|l 100 km|kwh 100km|kwh 100 km|wh km|g km|";

/// Bad when they are High, though often rated with 5 as best.
pub const BURDENS: &str = "|complexity|difficulty|learning curve|lock in|burden|maintenance|coupling|usage|risks|\
    komplexitat|complexite|complejidad|dificultad|";
pub const EASE: &str = "|ease|easy|simplicity|low|";

pub const MORE_IS_BETTER: &str = "|accuracy|precision|recall|f1|auc|r2|bleu|rouge|quality|performance|speed|throughput|\
    bandwidth|capacity|storage|ram|range|reach|impact|confidence|security|safety|support|comfort|fit|features|stars|\
    reviews|users|seats|rooms|bedrooms|area|space|resolution|camera|strength|power|horsepower|torque|payload|roi|\
    growth|satisfaction|experience|community|ecosystem|documentation|maturity|adoption|success|fps|rps|qps|tps|mbps|\
    cores|leistung|qualitat|reichweite|speicher|flache|wohnflache|zimmer|qualite|vitesse|surface|stockage|calidad|\
    velocidad|rendimiento|capacidad|superficie|almacenamiento|consistency|";
/// As in reliability, Zuverlässigkeit, fiabilité and Metascore.
pub const VIRTUES: [&str; 6] = ["score", "bility", "barkeit", "lassigkeit", "bilite", "bilidad"];

/// The same, for what may be measured in percent.
pub const FAILINGS: &str = "|error|errors|defect|defects|failure|failures|false positives|\
    false positive|churn|loss|losses|risk|erreur|erreurs|defauts|risque|errores|defectos|fallos|riesgo|\
    fehlerquote|fehlerrate|ausfallrate|ausfallquote|";

pub const TIME: &str = "|time|duration|temps|duree|tiempo|plazo|duracion|";

/// What makes a time one that is had, and not taken.
pub const LASTING: &str = "|battery|life|lifetime|lifespan|warranty|guarantee|uptime|up time|endurance|standby|talk|\
    playback|play time|burn time|flight time|hover|retention|included|trial|vacation|holiday|holidays|leave|time off|\
    family|leisure|spare|personal|on time|real time|full time|part time|time zone|on site|on page|engagement|\
    session|support duration|contract|backup|recording|akku|autonomie|vie|garantie|libre|conges|batterie|bateria|\
    vida|garantia|autonomia|vacaciones|";

/// Work that is paid for if it is measured in money, and waited for if in time.
pub const CHORES: &str = "|setup|set up|install|installation|implementation|migration|onboarding|training|delivery|\
    shipping|maintenance|repair|build|development|travel|drive|walk|response|startup|boot|integration|deployment|\
    lieferung|einrichtung|wartung|livraison|entretien|entrega|envio|instalacion|mantenimiento|";

/// What is paid, if it is measured in money.
pub const OUTLAYS: &str = "|monthly|annual|yearly|upfront|up front|deposit|investment|premium|bid|bill|bills|payment|\
    hosting|insurance|fuel|energy|electricity|utilities|parking|hardware|software|support|plan|purchase|lease|seat|\
    user|hotel|flight|flights|ticket|catering|rate|anschaffung|investition|kaution|monatlich|achat|mensuel|compra|\
    mensual|inversion|";

pub const EARNINGS: &str = "|salary|pay|wage|wages|bonus|compensation|comp|base|stipend|pension|equity|stock|profit|\
    margin|sales|earnings|return|returns|yield|value|benefit|benefits|allowance|credit|credits|grant|funding|\
    scholarship|budget|limit|cashback|rewards|dividend|mrr|arr|arpu|npv|cash|turnover|gehalt|lohn|umsatz|gewinn|\
    ertrag|salaire|revenu|revenus|salario|sueldo|ingresos|beneficio|";

/// What is counted or measured, so that figures up to 100 are no marks out of 100.
pub const QUANTITIES: &str = "|users|seats|storage|memory|ram|size|area|rooms|capacity|range|hours|days|commute|\
    distance|rent|age|nutzer|speicher|grosse|flache|entfernung|miete|utilisateurs|stockage|surface|taille|trajet|\
    loyer|usuarios|almacenamiento|superficie|distancia|alquiler|";

pub const MASS: &str = "|weight|mass|gewicht|poids|peso|";
pub const CARRYING: &str = "|max|maximum|capacity|limit|load|payload|towing|net|";
pub const TOWARD: &str = "|to|from|zum|zur|bis|";

/// A German compound means what its last part does.
pub const GERMAN_ENDINGS: [&str; 22] = [
    "kosten",
    "preis",
    "preise",
    "gebuhr",
    "gebuhren",
    "gebuehren",
    "miete",
    "ausgaben",
    "aufwand",
    "dauer",
    "zeit",
    "zeiten",
    "lieferfrist",
    "entfernung",
    "distanz",
    "arbeitsweg",
    "anfahrt",
    "fehler",
    "verbrauch",
    "latenz",
    "risiko",
    "dateigrosse",
];
pub const GERMAN_EXCEPTIONS: [&str; 15] = [
    "laufzeit",
    "lebensdauer",
    "nutzungsdauer",
    "betriebsdauer",
    "betriebszeit",
    "garantiezeit",
    "garantiedauer",
    "ausdauer",
    "freizeit",
    "urlaubszeit",
    "gleitzeit",
    "echtzeit",
    "standzeit",
    "offnungszeiten",
    "verkaufspreis",
];

/// Hardly anything that is timed in these is better for taking longer.
pub const SHORT_TIMES: &str = "|ns|µs|μs|ms|s|sec|secs|seconds|milliseconds|min|mins|minutes|sek|sekunden|minuten|\
    secondes|segundos|minutos|";
pub const LONG_TIMES: &str = "|h|hr|hrs|hours|d|days|wk|wks|weeks|months|years|std|stunden|tage|wochen|monate|heures|\
    jours|semaines|mois|horas|dias|semanas|meses|";
pub const LENGTHS: &str = "|m|km|mi|miles|";
pub const MASSES: &str = "|g|kg|lb|lbs|oz|";
pub const OTHER_UNITS: &str = "|kb|mb|gb|kib|mib|gib|db|w|kw|kwh|l|";
pub const MARKS: &str = "|pt|pts|point|points|star|stars|punkte|puntos|";
pub const SCALES: &str = "|1 3|1 5|0 5|1 10|0 10|0 100|1 100|1 to 5|1 to 10|out of|";
