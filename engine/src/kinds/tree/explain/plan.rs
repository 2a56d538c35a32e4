//! The best policy in a sentence or two.

use crate::base::words::{and_list, counted, in_a_sentence, or_list};
use crate::kinds::tree::{Analysis, NodeKind, Step};

const MOST_CHOICES_SPELT_OUT: usize = 3;

impl Analysis {
    pub(super) fn plan(&self) -> String {
        let Some(first) = self.first_step() else {
            return self.follow_up(0).unwrap_or("There is nothing to choose in this tree.".into());
        };
        let name = self.name(first.choice);
        if !first.tied_with.is_empty() {
            return format!(
                "It is a tie between {}.",
                and_list([&first.choice].into_iter().chain(&first.tied_with).map(|&branch| self.name(branch)))
            );
        }
        let is_at_once =
            self.tree.branches[first.choice].then.is_some_and(|node| self.tree.nodes[node].kind == NodeKind::Decision);
        match self.follow_up(1) {
            Some(follow_up) if is_at_once => format!("Choose {name}, {}", follow_up.replacen("Then", "then", 1)),
            Some(follow_up) => format!("{name} first. {follow_up}"),
            None => format!("Choose {name}."),
        }
    }

    /// The decisions that come next after `skipped` of them: "Walk away on No structure; otherwise drill."
    fn follow_up(&self, skipped: usize) -> Option<String> {
        let is_choice = |&branch: &usize| self.tree.nodes[self.tree.branches[branch].node].kind == NodeKind::Decision;
        let mut cases: Vec<(Vec<&str>, Vec<String>)> = Vec::new();
        let mut next = 0;
        for Step { node, choice, tied_with } in &self.policy[skipped..] {
            let (choices, events): (Vec<usize>, Vec<usize>) = self.tree.route(*node).into_iter().partition(is_choice);
            if choices.len() > skipped {
                continue;
            }
            next += 1;
            let occasion = events.iter().map(|&event| self.name(event)).collect::<Vec<_>>().join(" then ");
            let mut best: Vec<&str> = [choice].into_iter().chain(tied_with).map(|&branch| self.name(branch)).collect();
            best.sort_unstable();
            match cases.iter().position(|(names, _)| *names == best) {
                Some(case) => cases[case].1.push(occasion),
                None if cases.len() == MOST_CHOICES_SPELT_OUT => {
                    return Some("What to do later depends on what happens: see the policy.".into());
                }
                None => cases.push((best, vec![occasion])),
            }
        }
        cases.sort_by_key(|(_, occasions)| occasions.len());
        let (last, occasions) = cases.last()?;
        // "Otherwise" is only true when every way forward meets one of these decisions.
        let is_certain = self.always_decides_again(skipped);
        let inside = |names: &[&str]| or_list(names.iter().map(|name| in_a_sentence(name)));
        let on = |(index, (names, occasions)): (usize, &(Vec<&str>, Vec<String>))| {
            format!(
                "{} on {}",
                if index == 0 { or_list(names.iter().copied()) } else { inside(names) },
                or_list(occasions.iter().map(String::as_str))
            )
        };
        let mut parts: Vec<String> = cases.iter().enumerate().map(on).collect();
        if is_certain && (cases.len() == 1 || occasions.len() > 1) {
            parts.pop();
            parts.push(match cases.len() {
                1 if occasions.len() == 1 => format!("Then {}", inside(last)),
                1 => format!("Then {}, whatever happens", inside(last)),
                _ => format!("otherwise {}", inside(last)),
            });
        }
        let later = self.policy.len() - skipped - next;
        let more = if later > 0 {
            format!(" The policy has {}.", counted(later, "later choice", "later choices"))
        } else {
            String::new()
        };
        Some(format!("{}.{more}", parts.join("; ")))
    }

    fn always_decides_again(&self, skipped: usize) -> bool {
        let mut decisions_before = vec![0; self.tree.nodes.len()];
        self.tree.branches.iter().zip(&self.reach).filter(|(_, reach)| reach.is_some()).all(|(branch, _)| {
            let met =
                decisions_before[branch.node] + usize::from(self.tree.nodes[branch.node].kind == NodeKind::Decision);
            branch.then.map(|node| decisions_before[node] = met).is_some() || met > skipped
        })
    }
}
