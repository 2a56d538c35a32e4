//! Where each branch of a tree is drawn.
//!
//! Each depth has a column as wide as its widest labels, and each end has a row of its own. A branch's labels
//! lie along its line, within the rows of its own ends, so no two can overlap.

use crate::base::number::Computed;
use crate::kinds::tree::{Analysis, NodeKind};
use crate::present::chart::text;
use crate::present::outline::DrawingView;
use crate::uncertain::Figures;

/// More branches than this are folded away, deepest first.
const MOST_BRANCHES: usize = 600;
const WIDEST_NAME: i32 = 168;
const WIDEST_NODE_NAME: i32 = 110;
pub const LINE: i32 = 15;
/// From a node's centre to the upright that its branches leave from, and from there to their labels.
pub const STEM: i32 = 16;
pub const INSET: i32 = 10;
/// From a label's end to the centre of the node after it.
pub const NODE_ROOM: i32 = 13;

pub struct Placed {
    pub branch: usize,
    pub path: String,
    pub depth: usize,
    pub y: i32,
    /// The `y` of the node that it leaves.
    pub from_y: i32,
    /// Whether its node is drawn without its branches.
    pub is_folded: bool,
    /// Whether every decision on the way to it is a best one.
    pub is_on_policy: bool,
    pub name: Vec<String>,
    /// Its probability and payoff.
    pub detail: String,
    /// The name and the value of the node after it.
    pub node_name: String,
    pub value: String,
}

pub struct Layout {
    pub placed: Vec<Placed>,
    pub root_y: i32,
    /// The `x` of the nodes at each depth; the last is that of the ends.
    pub columns: Vec<i32>,
    pub rows: i32,
    pub row_height: i32,
    /// Whether anything was left out for want of room.
    pub is_cut_short: bool,
}

struct Placer<'a> {
    analysis: &'a Analysis,
    view: &'a DrawingView,
    amounts: Figures,
    chances: Figures,
    deepest: usize,
    layout: Layout,
}

impl Layout {
    /// `root_room` is the width of the labels before the root, and `top` that of the headings.
    pub fn of(analysis: &Analysis, view: &DrawingView, root_room: i32, top: i32) -> Computed<Self> {
        let layout =
            Self { placed: Vec::new(), root_y: 0, columns: Vec::new(), rows: 0, row_height: 0, is_cut_short: false };
        let mut placer =
            Placer { analysis, view, amounts: analysis.amounts(), chances: analysis.chances(), deepest: 0, layout };
        placer.deepest = placer.deepest_that_fits();
        let root = placer.place(0, 0, true)?;
        let mut layout = placer.layout;

        // So far a y counts half rows.
        let lines = layout.placed.iter().map(|placed| placed.name.len()).max().unwrap_or(1) as i32;
        let row_height = LINE * (lines + 1) + 16;
        layout.row_height = row_height;
        let pixel = |half_rows: i32| top + LINE * lines + 6 + half_rows * row_height / 2;
        layout.root_y = pixel(root);
        let mut widths = vec![0; layout.placed.iter().map(|placed| placed.depth + 1).max().unwrap_or(0)];
        for placed in &mut layout.placed {
            (placed.y, placed.from_y) = (pixel(placed.y), pixel(placed.from_y));
            let beside =
                |left: i32, right: &str| left + if right.is_empty() { 0 } else { text::bold_width(right) + 12 };
            let widest = beside(text::widest(&placed.name), &placed.node_name)
                .max(beside(text::width(&placed.detail), &placed.value));
            widths[placed.depth] = widths[placed.depth].max(STEM + INSET + widest + NODE_ROOM);
        }
        layout.columns = [root_room + NODE_ROOM]
            .into_iter()
            .chain(widths)
            .scan(0, |x, width| Some(std::mem::replace(x, *x + width) + width))
            .collect();
        Ok(layout)
    }
}

impl Placer<'_> {
    fn shown(&self, node: usize) -> impl Iterator<Item = usize> {
        self.analysis.tree.nodes[node]
            .branches
            .clone()
            .filter(|&branch| !self.view.is_best_only || self.analysis.is_kept(branch))
    }

    fn opens(&self, branch: usize) -> Option<usize> {
        let tree = &self.analysis.tree;
        tree.branches[branch]
            .then
            .filter(|_| self.view.folded.is_empty() || !self.view.folded.contains(&tree.branch_path(branch)))
    }

    fn deepest_that_fits(&self) -> usize {
        let (mut level, mut count, mut depth) = (self.shown(0).collect::<Vec<_>>(), 0, 0);
        loop {
            count += level.len();
            level = level
                .iter()
                .take(MOST_BRANCHES)
                .filter_map(|&branch| self.opens(branch))
                .flat_map(|node| self.shown(node))
                .collect();
            if level.is_empty() || count + level.len() > MOST_BRANCHES {
                return depth;
            }
            depth += 1;
        }
    }

    /// Places a node's branches, and returns its own height in half rows.
    fn place(&mut self, node: usize, depth: usize, is_on_policy: bool) -> Computed<i32> {
        let Analysis { tree, rollback, .. } = self.analysis;
        let shown: Vec<usize> = self.shown(node).collect();
        self.layout.is_cut_short |= shown.len() > MOST_BRANCHES;
        let mut own = Vec::new();
        for &branch in shown.iter().take(MOST_BRANCHES) {
            let (then, is_on_policy) = (tree.branches[branch].then, is_on_policy && self.analysis.is_kept(branch));
            let opened = self.opens(branch).filter(|_| depth < self.deepest);
            self.layout.is_cut_short |= opened != self.opens(branch);
            let y = match opened {
                Some(next) => self.place(next, depth + 1, is_on_policy)?,
                None => {
                    self.layout.rows += 1;
                    2 * (self.layout.rows - 1)
                }
            };
            let chance =
                (tree.nodes[node].kind == NodeKind::Chance).then(|| self.chances.write(rollback.probabilities[branch]));
            let payoff = Some(rollback.payoffs[branch]).filter(|payoff| !payoff.is_zero());
            let payoff = payoff
                .map(|payoff| format!("{}{}", if payoff.is_positive() { "+" } else { "" }, self.amounts.write(payoff)));
            own.push(self.layout.placed.len());
            self.layout.placed.push(Placed {
                branch,
                path: tree.branch_path(branch),
                depth,
                y,
                from_y: 0,
                is_folded: then != opened,
                is_on_policy,
                name: text::wrapped(&tree.branches[branch].name, WIDEST_NAME, 2),
                detail: chance.into_iter().chain(payoff).collect::<Vec<_>>().join(" · "),
                node_name: then.map(|next| text::fitted(&tree.nodes[next].name, WIDEST_NODE_NAME)).unwrap_or_default(),
                value: then
                    .map(|_| rollback.value_of(branch))
                    .transpose()?
                    .map(|value| self.amounts.write(value))
                    .unwrap_or_default(),
            });
        }
        let placed = &mut self.layout.placed;
        let middle = (placed[own[0]].y + placed[own[own.len() - 1]].y) / 2;
        own.iter().for_each(|&index| placed[index].from_y = middle);
        Ok(middle)
    }
}
