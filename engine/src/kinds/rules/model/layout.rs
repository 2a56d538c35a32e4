//! Where each node of a graph is drawn: in rows, with the inputs first and each decision after all that it needs.

use super::graph::{Body, Graph};

/// The nodes that this one is drawn as coming from.
pub fn sources(graph: &Graph, node: usize) -> &[usize] {
    match &graph.nodes[node].body {
        Body::Service { .. } => &[],
        _ => &graph.nodes[node].needs,
    }
}

/// Each row from left to right. What is imported and never used is left out.
pub fn rows(graph: &Graph) -> Vec<Vec<usize>> {
    let own: Vec<usize> = (0..graph.nodes.len()).filter(|node| !graph.nodes[*node].is_imported).collect();
    let (is_shown, mut levels) = (graph.needed_for(&own, |_| false), vec![0; graph.nodes.len()]);
    for &node in &graph.order {
        levels[node] = sources(graph, node).iter().map(|source| levels[*source] + 1).max().unwrap_or(0);
    }
    // What needs nothing stands next to its first user, so that its lines pass behind few other nodes.
    let mut first_use = vec![usize::MAX; graph.nodes.len()];
    for &node in &graph.order {
        sources(graph, node).iter().for_each(|&source| first_use[source] = first_use[source].min(levels[node]));
    }
    let mut rows = Vec::new();
    for node in (0..graph.nodes.len()).filter(|node| is_shown[*node]) {
        let is_free = sources(graph, node).is_empty() && first_use[node] != usize::MAX;
        let level = if is_free { first_use[node] - 1 } else { levels[node] };
        rows.resize(rows.len().max(level + 1), Vec::new());
        rows[level].push(node);
    }
    // Each goes under the middle of its sources, in thousandths of the width.
    let mut places = vec![500; graph.nodes.len()];
    for row in &mut rows {
        let middle = |node: usize| {
            sources(graph, node)
                .iter()
                .map(|source| places[*source])
                .sum::<usize>()
                .checked_div(sources(graph, node).len())
        };
        row.sort_by_key(|node| middle(*node).unwrap_or(1_000));
        row.iter().enumerate().for_each(|(at, node)| places[*node] = (2 * at + 1) * 500 / row.len());
    }
    rows.retain(|row| !row.is_empty());
    rows
}
