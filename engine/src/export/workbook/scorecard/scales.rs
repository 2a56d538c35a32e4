//! Each fixed scale as three rows, and the formulas that look things up in them.

use super::page::{At, FIRST_OPTION, Style};
use super::plan::Plan;
use super::text::{decimal, sides};
use crate::base::error::Result;
use crate::base::number::Number;
use crate::kinds::matrix::Criterion;
use crate::kinds::matrix::fields::WORST;
use crate::kinds::matrix::notation::scale_from_text;
use crate::kinds::matrix::sheet::columns::SCALE;

const ROWS: usize = 3;

/// Its points or levels, their values, and then each point's change of slope or each level's place.
#[derive(Clone, Copy)]
pub struct ScaleRows {
    first: At,
    count: usize,
}

impl ScaleRows {
    fn at(self, row: usize, index: usize) -> At {
        At::new(self.first.row + row, self.first.column + index)
    }

    fn ranges(self) -> [String; ROWS] {
        [0, 1, 2].map(|row| self.at(row, 0).across(self.count))
    }

    /// What `?` spans: the scores of a curve, or the values of levels.
    pub fn ends(self, has_levels: bool) -> [At; 2] {
        [0, self.count - 1].map(|index| self.at(has_levels.into(), index))
    }

    /// An error for a name that is no level.
    fn of_level(self, name: &str, row: usize) -> String {
        let (names, wanted) = (&self.ranges()[0], &self.ranges()[row]);
        format!("SUMPRODUCT((LOWER({names})=LOWER({name}))*{wanted})/SUMPRODUCT((LOWER({names})=LOWER({name}))*1)")
    }

    pub fn level_value(self, name: &str) -> String {
        self.of_level(name, 1)
    }

    /// Of `?`, or of the text of a range of levels.
    pub fn mean_of_levels(self, text: &str) -> String {
        let ([_, values, places], [low, high]) = (self.ranges(), sides(text).map(|name| self.of_level(&name, 2)));
        let within = format!("({places}>={low})*({places}<={high})");
        format!(r#"IF({text}="?",AVERAGE({values}),SUMPRODUCT({within}*{values})/SUMPRODUCT({within}))"#)
    }

    /// Each point adds its change of slope, times how far the score is past it.
    pub fn value(self, score: At) -> String {
        let ([scores, _, bends], last) = (self.ranges(), self.at(0, self.count - 1));
        format!("({}+SUMPRODUCT({bends}*({score}>{scores})*(MIN({score},{last})-{scores})))", self.at(1, 0))
    }

    /// The area under the curve between two scores, over their distance.
    pub fn mean(self, low: At, high: At) -> String {
        let [scores, _, bends] = self.ranges();
        let [below, above] = [low, high].map(|end| format!("({end}>{scores})*({end}-{scores})^2"));
        format!("{}+SUMPRODUCT({bends}*({above}-{below}))/2/({high}-{low})", self.at(1, 0))
    }

    /// The lowest and the highest value between two scores.
    pub fn extremes(self, low: At, high: At) -> [String; 2] {
        let [scores, values, _] = self.ranges();
        let (ends, inside) =
            (format!("{},{}", self.value(low), self.value(high)), format!("({scores}>{low})*({scores}<{high})"));
        [
            format!("MIN({ends},1-SUMPRODUCT(MAX({inside}*(1-{values}))))"),
            format!("MAX({ends},SUMPRODUCT(MAX({inside}*{values})))"),
        ]
    }
}

/// The rows of each criterion that has a fixed scale.
pub fn write(plan: &mut Plan) -> Result<Vec<Option<ScaleRows>>> {
    let criteria = &plan.model.criteria;
    let count = criteria.iter().filter(|criterion| criterion.has_fixed_scale()).count();
    let mut row = if count == 0 { 0 } else { plan.take_rows(&["Scales"], count * ROWS) };
    let mut all = Vec::new();
    for (leaf, criterion) in criteria.iter().enumerate() {
        let count = criterion.curve().map_or(criterion.levels().len(), |curve| curve.0.len());
        let rows = criterion.has_fixed_scale().then_some(ScaleRows { first: At::new(row, FIRST_OPTION), count });
        let typed = plan.source.setting(plan.line(leaf), SCALE);
        let is_a_line = |text: &str| {
            !text.starts_with('{') && scale_from_text(text).is_some_and(|scale| scale.get(WORST.key).is_some())
        };
        let live = typed.clone().filter(|input| is_a_line(&input.text)).map(|input| input.address);
        plan.fixed.extend(typed.filter(|_| live.is_none()).map(|input| vec![input]));
        if let Some(rows) = rows {
            write_one(plan, criterion, rows, live)?;
            row += ROWS;
        }
        all.push(rows);
    }
    Ok(all)
}

/// `line` is the cell of a scale such as `0..10`, which is read from there.
fn write_one(plan: &mut Plan, criterion: &Criterion, rows: ScaleRows, line: Option<String>) -> Result<()> {
    let page = &mut plan.page;
    let labels = if criterion.curve().is_some() {
        ["scores", "values", "changes of slope"]
    } else {
        ["levels", "values", "places"]
    };
    for (row, label) in labels.into_iter().enumerate() {
        let remark = if line.is_none() && row < 2 { " (fixed)" } else { "" };
        page.text(At::new(rows.first.row + row, 0), format!("{}: {label}{remark}", criterion.name), Style::Text);
    }
    for (index, level) in criterion.levels().iter().enumerate() {
        // As TRIM leaves it.
        let name: Vec<&str> = level.name.split(' ').filter(|word| !word.is_empty()).collect();
        page.text(rows.at(0, index), name.join(" "), Style::Plain);
        page.number(rows.at(1, index), level.value);
        page.number(rows.at(2, index), (index + 1).into());
    }
    let points = criterion.curve().map_or(&[][..], |curve| &curve.0);
    let ends = line.map(|cell| sides(&format!(r#"SUBSTITUTE({cell},"...","..")"#)).map(|side| decimal(&side)));
    // The formula and the value of the slope that ends at a point.
    let slope = |to: usize| -> Result<(String, Number)> {
        let Some(from) = to.checked_sub(1).filter(|_| to < points.len()) else { return Ok(("0".into(), Number::ZERO)) };
        let [run, rise] = [0, 1].map(|row| format!("({}-{})", rows.at(row, to), rows.at(row, from)));
        let ([x0, y0], [x1, y1]) = (points[from], points[to]);
        Ok((format!("{rise}/{run}"), y1.minus(y0)?.over(x1.minus(x0)?)?))
    };
    for (index, &[score, value]) in points.iter().enumerate() {
        match &ends {
            Some([worst, best]) => {
                let (pick, sign) = [("MIN", ">"), ("MAX", "<")][index];
                page.formula(rows.at(0, index), format!("{pick}({worst},{best})"), score, Style::Plain);
                page.formula(rows.at(1, index), format!("IF({worst}{sign}{best},1,0)"), value, Style::Plain);
            }
            None => [score, value]
                .into_iter()
                .enumerate()
                .for_each(|(row, number)| page.number(rows.at(row, index), number)),
        }
        let (before, after) = (slope(index)?, slope(index + 1)?);
        page.formula(rows.at(2, index), format!("{}-{}", after.0, before.0), after.1.minus(before.1)?, Style::Plain);
    }
    Ok(())
}
