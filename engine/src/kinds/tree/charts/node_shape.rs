//! The square of a decision, the circle of a chance, and the M of a cohort.

use crate::kinds::tree::NodeKind;
use crate::present::chart::canvas::{Canvas, Point};
use crate::present::chart::ink::Ink;

const RADIUS: i32 = 7;

pub(super) fn draw_node(canvas: &Canvas, kind: NodeKind, (x, y): Point, is_on_policy: bool) {
    let outline = || canvas.pen(if is_on_policy { Ink::Text } else { Ink::Muted }).width(2);
    let corners = ((x - RADIUS, y - RADIUS), (x + RADIUS, y + RADIUS));
    if kind == NodeKind::Decision {
        canvas.pen(Ink::Paper).rectangle(corners.0, corners.1);
        outline().frame(corners.0, corners.1);
    } else {
        canvas.pen(Ink::Paper).dot((x, y), RADIUS + 1);
        outline().ring((x, y), RADIUS + 1);
    }
    if kind == NodeKind::Markov {
        outline().width(1).line([(x - 4, y + 3), (x - 4, y - 3), (x, y + 1), (x + 4, y - 3), (x + 4, y + 3)]);
    }
}
