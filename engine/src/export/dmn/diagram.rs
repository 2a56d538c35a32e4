//! The diagram, with the inputs at the bottom as DMN draws them.

use super::logic::Writer;
use crate::kinds::rules::model::{Graph, Role, layout};

const WIDTH: usize = 180;
const ACROSS: usize = 220;
const DOWN: usize = 150;
const MARGIN: usize = 60;

/// `ids` has one for each node, and `edges` each requirement by its id, its source and its user.
pub fn write(writer: &mut Writer, graph: &Graph, ids: &[String], edges: &[(String, [usize; 2])]) {
    let (rows, mut corners) = (layout::rows(graph), vec![[0; 2]; graph.nodes.len()]);
    let widest = rows.iter().map(Vec::len).max().unwrap_or(0);
    let height = |node: usize| if graph.nodes[node].role == Role::Input { 45 } else { 80 };
    let id = writer.id("diagram_");
    writer.xml.open("dmndi:DMNDI", &[]);
    writer.xml.open("dmndi:DMNDiagram", &[("id", Some(&id))]);
    for (level, row) in rows.iter().rev().enumerate() {
        for (at, &node) in row.iter().enumerate().filter(|(_, node)| !graph.nodes[**node].is_imported) {
            corners[node] = [MARGIN + (widest - row.len()) * ACROSS / 2 + at * ACROSS, MARGIN + level * DOWN];
            let (id, [x, y, width, height]) = (
                writer.id("shape_"),
                [corners[node][0], corners[node][1], WIDTH, height(node)].map(|size| size.to_string()),
            );
            writer.xml.open("dmndi:DMNShape", &[("id", Some(&id)), ("dmnElementRef", Some(&ids[node]))]);
            writer.xml.empty(
                "dc:Bounds",
                &[("x", Some(&x)), ("y", Some(&y)), ("width", Some(&width)), ("height", Some(&height))],
            );
            writer.xml.close();
        }
    }
    for (requirement, [source, user]) in edges.iter().filter(|(_, [source, _])| !graph.nodes[*source].is_imported) {
        let id = writer.id("edge_");
        writer.xml.open("dmndi:DMNEdge", &[("id", Some(&id)), ("dmnElementRef", Some(requirement))]);
        for (node, below_its_top) in [(*source, 0), (*user, height(*user))] {
            let [x, y] =
                [corners[node][0] + WIDTH / 2, corners[node][1] + below_its_top].map(|place| place.to_string());
            writer.xml.empty("di:waypoint", &[("x", Some(&x)), ("y", Some(&y))]);
        }
        writer.xml.close();
    }
    writer.xml.close();
    writer.xml.close();
}
