//! A row for the root and then for each branch, depth first, with the node that the branch leads to.

use serde_json::{Value, json};

use crate::base::error::Result;
use crate::base::json::Object;
use crate::base::limits;
use crate::base::number::Number;
use crate::document::Document;
use crate::present::sheet::{Cell, Layout, MORE, Others, Sheet, SheetBody, at, invalid};

const OPENING: [&str; 6] = ["Level", "Branch", "Probability", "Payoff", "Leads to", "Node"];
pub(crate) const LAYOUT: Layout = Layout {
    opening: &OPENING,
    optional: &[],
    needed: &["Level", "Branch", "Probability", "Payoff", "Leads to"],
    telling: &["Leads to"],
    own_row_has: &[],
    others: Others::Nothing,
    about_others: "A tree has no place for it.",
    beside: &[],
    write,
    read: |table, document, _| read(table, document),
};

fn write(_: &Document, rest: &mut Object) -> Option<Sheet> {
    let root = json!({"then": rest.shift_remove("tree")?});
    let (mut rows, mut waiting) = (Vec::new(), vec![(0, &root)]);
    while let Some((level, branch)) = waiting.pop() {
        let node = &branch.as_object()?.get("then").unwrap_or_default();
        let [probability, payoff] = ["probability", "payoff"].map(|key| Cell::figure(&branch[key]));
        let [name, kind, node_name] = [&branch["name"], &node["type"], &node["name"]].map(Cell::text);
        let more = Cell::rest(branch, &["name", "probability", "payoff", "then"]);
        rows.push(vec![Cell::Figure(Number::from(level)), name, probability, payoff, kind, node_name, more]);
        if !node.is_null() {
            waiting.extend(
                node["branches"]
                    .as_array()?
                    .iter()
                    .rev()
                    .filter(|branch| !branch.is_null())
                    .map(|branch| (level + 1, branch)),
            );
        }
    }
    let headings = OPENING.into_iter().chain([MORE]).map(String::from).collect();
    Some(Sheet { headings, rows, ..Sheet::default() }.with_more_at(OPENING.len()))
}

fn read(table: &SheetBody, document: &mut Document) -> Result<()> {
    limits::TREE_NODES.check(table.rows.len(), "")?;
    // The path of the latest node at each level.
    let mut nodes: Vec<String> = Vec::new();
    for &(number, row) in &table.rows {
        let level = at(row, 0)
            .trim()
            .parse::<usize>()
            .ok()
            .filter(|&depth| depth <= nodes.len() && (depth == 0) == nodes.is_empty());
        let hint = "Level 0 is the first node, and each branch is one level under the row that leads to its node.";
        nodes.truncate(level.ok_or_else(|| invalid(number, "has a level that fits nowhere", hint))?);
        let mut node = "/tree".to_owned();
        if let Some(parent) = nodes.last() {
            let (list, more) = (format!("{parent}/branches"), table.more((number, row), OPENING.len())?);
            let count = document.get(&list).and_then(Value::as_array).map_or(0, Vec::len);
            document
                .get_mut(&list)
                .and_then(Value::as_array_mut)
                .into_iter()
                .for_each(|branches| branches.push(more.clone().into()));
            document.set_text(&format!("{list}/{count}/name"), at(row, 1));
            document.enter_formula(&format!("{list}/{count}/probability"), at(row, 2), table.mark);
            document.enter_formula(&format!("{list}/{count}/payoff"), at(row, 3), table.mark);
            node = format!("{list}/{count}/then");
        }
        if nodes.is_empty() || !at(row, 4).trim().is_empty() {
            document.set_text(&format!("{node}/type"), at(row, 4).trim());
            document.set_text(&format!("{node}/name"), at(row, 5));
            document.set(&format!("{node}/branches"), Some(json!([])));
            nodes.push(node);
            limits::TREE_DEPTH.check(nodes.len(), "")?;
        }
    }
    Ok(())
}
