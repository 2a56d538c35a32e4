//! Reads a sheet as plain figures, and then as whatever more it may be: a panel, a backlog or a scorecard.

use super::address::Area;
use super::grid::Grid;
use super::labels::{self, Role};
use super::matrix::layout::Layout;
use super::matrix::reading::Standing;
use super::scorecard::card::{self, Card};
use super::scorecard::lines::{self, Extra};
use super::sheet::{Found, Given, Sheet};
use super::{backlog, blocks, listed, raters, rules};
use crate::base::notes::Notes;
use crate::document::Kind;
use crate::import::{Hints, Imported, Source};

/// As many as a matrix is looked for in.
const MOST_TABLES: usize = 60;

pub fn read(grid: &Grid, given: Given) -> Found {
    let sheet = Sheet::new(grid, given);
    let plain = sheet.read();
    let tables = match sheet.named() {
        _ if given.hints.kind.is_some_and(|kind| kind != Kind::Matrix) => return plain,
        Ok(Some(table)) => vec![table.clone()],
        Ok(None) => blocks::joined(&sheet.cells, &sheet.tables[..sheet.tables.len().min(MOST_TABLES)]),
        Err(_) => return plain,
    };
    if matches!(plain.imported, Ok(Imported { source: Source::PayoffTable(_), .. })) {
        return plain;
    }
    let reader = Reader { lines: lines::find(&sheet.cells, &tables), sheet: &sheet, tables, plain: &plain };
    let more = reader.as_a_panel().or_else(|| reader.as_a_backlog());
    more.or_else(|| reader.as_a_list().unwrap_or_else(|| reader.as_a_scorecard())).unwrap_or(plain)
}

struct Reader<'a> {
    sheet: &'a Sheet<'a>,
    tables: Vec<Area>,
    lines: Vec<Extra>,
    plain: &'a Found,
}

impl Reader<'_> {
    /// That of the plain reading, if it is a matrix.
    fn plain_layout(&self) -> Option<Layout> {
        Layout::pointed(self.plain.imported.as_ref().ok()?.layout.as_ref()?, self.sheet.cells.grid).ok()
    }

    fn as_a_panel(&self) -> Option<Found> {
        let given = self.sheet.given;
        if given.card.is_of_raters || given.hints.layout.is_some() {
            return None;
        }
        let panel = match raters::find(&self.sheet.cells, &self.tables)? {
            Ok(panel) => panel,
            Err(_)
                if self.plain.standing >= Standing::Weighted
                    && self.plain.imported.is_ok()
                    && self.tables.len() > 1 =>
            {
                return None;
            }
            Err(error) => return Some(Found::refused(error)),
        };
        let is_of_another_table = self.tables.len() > 1 && self.plain.standing >= Standing::Weighted;
        if self.plain.imported.is_ok() && (!panel.is_sure || is_of_another_table) {
            return None;
        }
        // A rater's own weights are those within each category.
        let flattens = given.hints.flattens && !panel.has_own_weights();
        let hints = Hints { kind: Some(Kind::Matrix), table: None, flattens, ..given.hints.clone() };
        let card = Card::of_raters();
        let Found { imported, standing } = read(&panel.grid, Given { sums: &[], hints: &hints, card: &card, ..given });
        let imported = imported.map_err(|error| panel.placed(error)).map(|imported| panel.pooled(imported));
        Some(Found { imported, standing: standing.max(Standing::Announced) })
    }

    fn as_a_backlog(&self) -> Option<Found> {
        let (sheet, hints) = (self.sheet, self.sheet.given.hints);
        let backlog = backlog::find(&sheet.cells, &self.tables, hints).filter(|_| hints.weights.is_none())?;
        let table = backlog.table();
        // Weights make a weighted sum of the same headings, and another table that has some is the decision.
        let is_outdone = self.plain_layout().filter(|_| self.plain.standing >= Standing::Weighted).is_some_and(|it| {
            !table.contains(it.scores[0][0])
                || (it.criteria.contains(&backlog.first_heading()) && !backlog.is_confirmed())
        });
        if is_outdone
            || self.lines.iter().any(|line| line.is_sure() && !line.has_only_spans() && table.contains(line.heading))
        {
            return None;
        }
        let imported = backlog::import(&backlog, &self.lines, hints, sheet.notes_on(&table));
        let standing = if backlog.is_confirmed() { Standing::Confirmed } else { Standing::Weighted };
        Some(Found { imported: imported.map_err(|error| sheet.placed(error, &table)), standing })
    }

    /// `None` unless the sheet is a list of scores, which is a scorecard or not once it is made into a table.
    fn as_a_list(&self) -> Option<Option<Found>> {
        let (given, mut notes) = (self.sheet.given, Notes::default());
        let list = listed::as_table(self.sheet.cells.grid, true, &mut notes).transpose();
        let Ok(list) = list.filter(|_| given.hints.layout.is_none())? else { return Some(None) };
        let sheet = Sheet::new(&list.grid, Given { sums: &[], ..given });
        let tables = vec![list.grid.whole()];
        let reader = Reader { lines: lines::find(&sheet.cells, &tables), sheet: &sheet, tables, plain: self.plain };
        let with_notes = |mut imported: Imported| {
            imported.notes.extend(notes.to_vec());
            Imported { layout: None, ..imported }
        };
        Some(reader.as_a_scorecard().map(|found| Found { imported: found.imported.map(with_notes), ..found }))
    }

    fn as_a_scorecard(&self) -> Option<Found> {
        let (Sheet { cells, given, .. }, mut lines) = (self.sheet, self.lines.clone());
        lines.retain(|line| !line.has_only_spans() || self.plain.imported.is_err());
        if lines.is_empty() && !card::may_have_cells(cells.grid) {
            return None;
        }
        loop {
            let sure = lines.iter().find(|line| line.is_sure()).map(Extra::orientation);
            if sure.is_none() && self.holds_rules() {
                return None;
            }
            let (card, grid) = Card::peel(cells, &self.tables, lines.clone(), given.card.is_of_raters);
            if card.is_empty() {
                return None;
            }
            let hints = Hints {
                kind: Some(Kind::Matrix),
                orientation: given.hints.orientation.or(sure),
                ..given.hints.clone()
            };
            let sheet = Sheet::new(&grid, Given { hints: &hints, card: &card, ..*given });
            let found = sheet.read();
            let layout = layout_of(&sheet, &found);
            // A line that turns out to run the wrong way, or to be of another table, is put back.
            let count = lines.len();
            lines.retain(|line| layout.as_ref().map_or(line.is_sure(), |layout| crosses(line, layout)));
            if lines.len() < count {
                continue;
            }
            let has_stand_ins = |layout: &Layout| layout.scores.iter().flatten().any(|at| card.typed(*at).is_some());
            let names_criteria = || cells.grid.rows.iter().flatten().any(|cell| labels::heads_criteria(cell));
            let is_worse = found.imported.is_err() || found.standing == Standing::Unlikely;
            return match layout {
                Some(layout) if !layout.further.is_empty() || (lines.is_empty() && !has_stand_ins(&layout)) => None,
                _ if is_worse
                    && self.plain.imported.is_ok()
                    && (lines.is_empty() || (self.holds_rules() && !names_criteria())) =>
                {
                    None
                }
                _ => Some(found),
            };
        }
    }

    /// Ranges make a table look like rules, but those have no row of weights.
    fn holds_rules(&self) -> bool {
        let (grid, hints) = (self.sheet.cells.grid, self.sheet.given.hints);
        let weighs = |row: usize| grid.filled(row).next().is_some_and(|label| labels::role(label) == Role::Weight);
        let is_a_matrix = matches!(self.plain.imported, Ok(Imported { source: Source::Table(_), .. }));
        !is_a_matrix && rules::find(grid, hints, &mut Notes::default()).is_some() && !(1..grid.rows.len()).any(weighs)
    }
}

/// Even of a matrix that was refused for one of its cells.
fn layout_of(sheet: &Sheet, found: &Found) -> Option<Layout> {
    match found.imported.as_ref().map_or(sheet.given.hints.layout.as_ref(), |imported| imported.layout.as_ref()) {
        Some(ranges) => Layout::pointed(ranges, sheet.cells.grid).ok(),
        None => Some(sheet.attempts().ok()?.swap_remove(0).reading.ok()?.layout),
    }
}

fn crosses(line: &Extra, layout: &Layout) -> bool {
    let runs_so = layout.lines().is_some_and(|lines| lines.orientation == line.orientation());
    runs_so && line.table.contains(layout.scores[0][0])
}
