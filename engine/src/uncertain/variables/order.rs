//! The order in which variables can be worked out.

use super::Variables;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::words::quoted;

impl Variables {
    /// A depth-first search with its own stack, since a chain of variables may be long.
    pub(super) fn dependency_order(&self) -> Result<Vec<usize>> {
        let (mut is_seen, mut is_done, mut order) =
            (vec![false; self.names.len()], vec![false; self.names.len()], Vec::new());
        for start in 0..self.names.len() {
            let mut trail = Vec::new();
            if !std::mem::replace(&mut is_seen[start], true) {
                trail.push((start, self.sources[start].slots()));
            }
            while let Some((current, uses)) = trail.last_mut() {
                match uses.find(|used| !is_done[*used]) {
                    Some(used) if is_seen[used] => {
                        return Err(
                            self.circle(trail.iter().map(|(slot, _)| *slot).skip_while(|slot| *slot != used).collect())
                        );
                    }
                    Some(used) => {
                        is_seen[used] = true;
                        trail.push((used, self.sources[used].slots()));
                    }
                    None => {
                        is_done[*current] = true;
                        order.push(*current);
                        trail.pop();
                    }
                }
            }
        }
        Ok(order)
    }

    fn circle(&self, slots: Vec<usize>) -> Error {
        let names: Vec<String> = slots.iter().chain(&slots[..1]).map(|&slot| quoted(&self.names[slot])).collect();
        let message = format!("These variables depend on each other in a circle: {}.", names.join(" → "));
        Error::new(ErrorKind::CircularVariables, message, "Give one of them a value that does not use the others.")
            .at(Self::path(&self.names[slots[0]]))
    }
}
