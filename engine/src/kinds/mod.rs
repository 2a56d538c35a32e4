//! The kinds of decision. Each is a folder whose `kind.rs` implements `DecisionKind`, and a line of `for_kind!`.

mod kind;
pub mod matrix;
pub mod payoffs;
pub mod quantities;
pub mod rules;
pub mod tree;

use std::borrow::Cow;

use serde_json::Value;

use crate::base::error::Result;
use crate::base::json::Object;
use crate::base::notes::Notes;
use crate::base::warning::Warning;
use crate::base::work::Work;
use crate::document::{Document, Kind};
use crate::present::outline::Outlined;
use crate::present::sheet::{Layout, Sheet};
use crate::present::solved::Solved;
use crate::present::verdict::Conclusion;
use kind::DecisionKind;

/// Evaluates `$body` with `$K` as the type that implements `$kind`. This is the only list of them.
macro_rules! for_kind {
    ($kind:expr, $K:ident => $body:expr) => {
        match $kind {
            Kind::Matrix => for_kind!(@as matrix::MatrixKind, $K => $body),
            Kind::Tree => for_kind!(@as tree::TreeKind, $K => $body),
            Kind::Payoffs => for_kind!(@as payoffs::PayoffsKind, $K => $body),
            Kind::Rules => for_kind!(@as rules::RulesKind, $K => $body),
        }
    };
    (@as $type:ty, $K:ident => $body:expr) => {{
        type $K = $type;
        $body
    }};
}

pub type Solver = fn(&Document, Work, &mut Notes) -> Result<Solved>;
pub type Concluder = fn(Document, Work) -> Result<Option<Conclusion>>;

impl Kind {
    pub fn blank(self) -> Document {
        for_kind!(self, K => K::blank())
    }

    /// Whether some bare arguments are a model of this kind.
    pub(crate) fn is_model(self, arguments: &Object) -> bool {
        for_kind!(self, K => K::is_model(arguments))
    }

    /// The tool that takes this kind of model.
    pub fn tool(self) -> &'static str {
        for_kind!(self, K => K::TOOL)
    }

    /// `Document::sketch` for this kind alone. Taken as a constant, it links no other kind's maths.
    pub const fn sketcher(self) -> Solver {
        for_kind!(self, K => |document, work, notes| document.solve_by::<K>(K::sketch, work, notes))
    }

    /// Gives the conclusion alone, or `None` if that awaits draws. As a constant, it links no chart or section either.
    pub const fn concluder(self) -> Concluder {
        for_kind!(self, K => Document::conclude::<K>)
    }

    pub(crate) fn sheet_layout(self) -> Layout {
        for_kind!(self, K => K::SHEET)
    }
}

impl Document {
    /// Brings a model that a tool would accept into the one form that editors work on: its written form.
    pub fn tidy(&mut self) {
        self.tidy_noting(&mut Notes::default());
    }

    /// The same, with a note on how figures such as `"$900"` were read. Afterwards nothing is left to say that of.
    pub fn tidy_noting(&mut self, notes: &mut Notes) {
        for_kind!(self.kind(), K => {
            K::tidy(self);
            K::enter_typed(self, notes);
        });
    }

    /// The document as it is solved and exported: without the rows that have nothing in them yet, and with the
    /// units that only its typed text has.
    pub fn counted(&self) -> Cow<'_, Self> {
        for_kind!(self.kind(), K => K::counted(self))
    }

    /// For a document in its written form.
    pub fn solve(&self, work: Work, notes: &mut Notes) -> Result<Solved> {
        for_kind!(self.kind(), K => self.solve_by::<K>(K::solve, work, notes))
    }

    /// The same without any draws. If the model asks for some, the result `awaits_draws`.
    pub fn sketch(&self, work: Work, notes: &mut Notes) -> Result<Solved> {
        self.kind().sketcher()(self, work, notes)
    }

    fn solve_by<K: DecisionKind>(
        &self,
        solve: fn(&Self, Work, &mut Notes) -> Result<K::Solution>,
        work: Work,
        notes: &mut Notes,
    ) -> Result<Solved> {
        let counted = K::counted(self);
        let own = |fault| K::own_error(self, &counted, fault);
        let result: Box<dyn Outlined> = Box::new(solve(&counted, work, notes).map_err(|error| error.map_each(own))?);
        let doubts = self.unsettled([K::doubts(self), result.doubts()].concat());
        Ok(Solved { result, notes: notes.to_vec(), doubts })
    }

    fn conclude<K: DecisionKind>(mut self, work: Work) -> Result<Option<Conclusion>> {
        let notes = &mut Notes::default();
        K::tidy(&mut self);
        K::enter_typed(&mut self, notes);
        let result = K::sketch(&K::counted(&self), work, notes)?;
        work.go_on()?;
        let mut conclusion = result.conclusion()?;
        conclusion.warnings.extend(self.unsettled([K::doubts(&self), result.doubts()].concat()));
        Ok((!result.awaits_draws()).then_some(conclusion))
    }

    /// The warnings that are not settled, and that its result does not have.
    pub(crate) fn doubts(&self) -> Vec<Warning> {
        self.unsettled(for_kind!(self.kind(), K => K::doubts(self)))
    }

    pub(crate) fn unsettled(&self, mut warnings: Vec<Warning>) -> Vec<Warning> {
        warnings.retain(|warning| !matrix::edit::warnings::is_settled(self, warning));
        warnings
    }

    /// After a patch: the cells of a renamed row or column follow it if `may_rename`, and those of a removed one go.
    pub(crate) fn follow_names(&mut self, before: &Self, may_rename: bool, notes: &mut Notes) {
        if let Some(table) = for_kind!(self.kind(), K => K::TABLE).filter(|_| self.kind() == before.kind()) {
            table.follow_names(self, before, may_rename, notes);
        }
    }

    /// The arguments with which its tool solves it and stores nothing.
    pub fn tool_arguments(&self) -> Value {
        let model = self.counted().model().clone().into();
        for_kind!(self.kind(), K => K::tool_arguments(model))
    }

    /// For a document in its written form.
    pub fn to_sheet(&self) -> Result<Sheet> {
        Sheet::of(&self.counted(), &self.kind().sheet_layout())
    }
}
