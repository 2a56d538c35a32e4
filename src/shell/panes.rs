//! What a kind of decision puts in the two panes, and its code, which is fetched when it is first needed.

use std::cell::RefCell;

use leptos::prelude::*;
use wasm_split_helpers::wasm_split;
use weighpoint::unstable::document::{Document, Kind};
use weighpoint::unstable::kinds::Solver;

use super::{Open, Outcome};
use crate::kinds::{matrix, payoffs, rules, tree};
use crate::lazy::Part;

#[derive(Clone)]
pub struct Panes {
    /// Whether the model has a shape that the editor can show.
    pub can_edit: fn(&Document) -> bool,
    pub editor: ViewFn,
    pub results: ViewFn,
    pub before_a_result: ViewFn,
}

#[derive(Clone, Copy)]
pub struct KindCode {
    pub panes: fn(Open, Outcome) -> Panes,
    pub sketch: Solver,
}

thread_local! {
    static LOADED: RefCell<Vec<(Kind, KindCode)>> = const { RefCell::new(Vec::new()) };
}

pub fn loaded(kind: Kind) -> Option<KindCode> {
    LOADED.with_borrow(|all| all.iter().find(|(own, _)| *own == kind).map(|(_, code)| *code))
}

pub async fn load(kind: Kind) -> Part<()> {
    if loaded(kind).is_none() {
        let code = match kind {
            Kind::Matrix => of_matrices().await,
            Kind::Tree => of_trees().await,
            Kind::Payoffs => of_payoffs().await,
            Kind::Rules => of_rules().await,
        }?;
        LOADED.with_borrow_mut(|all| all.push((kind, code)));
    }
    Ok(())
}

#[wasm_split(matrix, fallible)]
fn of_matrices() -> Part<KindCode> {
    Ok(KindCode { panes: matrix::panes, sketch: const { Kind::Matrix.sketcher() } })
}

#[wasm_split(tree, fallible)]
fn of_trees() -> Part<KindCode> {
    Ok(KindCode { panes: tree::panes, sketch: const { Kind::Tree.sketcher() } })
}

/// A table is shown as a tree too.
#[wasm_split(tree, fallible)]
fn of_payoffs() -> Part<KindCode> {
    Ok(KindCode { panes: payoffs::panes, sketch: const { Kind::Payoffs.sketcher() } })
}

#[wasm_split(rules, fallible)]
fn of_rules() -> Part<KindCode> {
    Ok(KindCode { panes: rules::panes, sketch: const { Kind::Rules.sketcher() } })
}
