//! Ranks as heat maps: over random weightings, under each method, and in each member's view.

use super::options::MOST_OPTIONS_DRAWN;
use crate::base::words::counted;
use crate::kinds::matrix::group::Group;
use crate::kinds::matrix::methods;
use crate::kinds::matrix::robustness::Robustness;
use crate::present::chart::heat::HeatMap;
use crate::present::chart::ink::Ink;
use crate::present::chart::{Chart, DataTable, MOST_TABLE_ROWS};

/// How often each option takes each rank. `None` if the sampling was left out.
pub fn acceptability(found: &Robustness, width: i32) -> Option<Chart> {
    let sampled = found.acceptability.as_ref()?;
    let mut order = found.order.clone();
    order.sort_by_key(|&option| -sampled.shares[option][0]);
    let ranks: Vec<String> =
        (1..=sampled.shares[0].len().min(MOST_OPTIONS_DRAWN)).map(|rank| format!("Rank {rank}")).collect();
    let rows: Vec<String> =
        order.iter().take(MOST_OPTIONS_DRAWN).map(|&option| found.options[option].clone()).collect();
    let cell = |row: usize, rank: usize| {
        let share = sampled.shares[order[row]][rank];
        (share.chance(), share.to_f64())
    };
    let (canvas, _) =
        HeatMap { rows: &rows, columns: ranks.iter().map(|rank| (&**rank, Ink::Text)).collect(), cell: &cell }
            .draw(width);
    let finding =
        format!("{} comes first most often, in {} of {}", rows[0], cell(0, 0).0, found.plan.sampling.weightings());
    let table_caption = format!(
        "How often each option takes each rank in {} weighted sums, give or take {} points.",
        crate::base::number::Number::from(found.plan.iterations).grouped(),
        sampled.standard_error.shifted(2).unwrap_or_default().significant(1),
    );
    let caption = format!("{table_caption} Darker is more often.");
    let row = |row: usize| {
        [found.options[order[row]].clone()].into_iter().chain((0..ranks.len()).map(|rank| cell(row, rank).0)).collect()
    };
    let rows = (0..order.len().min(MOST_TABLE_ROWS)).map(row).collect();
    let table = DataTable { headings: ["Option".into()].into_iter().chain(ranks.clone()).collect(), rows };
    Some(Chart { svg: canvas.finish(&finding), finding, caption, table_caption, table })
}

/// Rows of ranks under a heading, with the options in `order` across.
fn ranks(
    heading: &str,
    rows: Vec<(String, Vec<usize>)>,
    options: &[String],
    order: &[usize],
    finding: String,
    width: i32,
) -> Chart {
    let order = &order[..order.len().min(MOST_OPTIONS_DRAWN)];
    let labels: Vec<String> = rows.iter().map(|(label, _)| label.clone()).collect();
    let columns = order.iter().map(|&option| (&*options[option], Ink::Text)).collect();
    let cell = |row: usize, column: usize| {
        let rank = rows[row].1[order[column]];
        (rank.to_string(), if rank == 1 { 1.0 } else { 0.9 / rank as f64 })
    };
    let (canvas, drawn) = HeatMap { rows: &labels, columns, cell: &cell }.draw(width);
    let cut = if drawn < options.len() {
        format!(" The best {drawn} of {} options are drawn.", options.len())
    } else {
        String::new()
    };
    let row = |(label, ranks): &(String, Vec<usize>)| {
        [label.clone()].into_iter().chain(order.iter().map(|&option| ranks[option].to_string())).collect()
    };
    let headings =
        [heading].into_iter().chain(order.iter().map(|&option| &*options[option])).map(String::from).collect();
    let table = DataTable { headings, rows: rows.iter().map(row).collect() };
    Chart {
        svg: canvas.finish(&finding),
        finding,
        caption: format!("Each option's rank. Darker is better.{cut}"),
        table_caption: match order.len() {
            listed if listed < options.len() => format!("The best {listed} of {} options are listed.", options.len()),
            _ => String::new(),
        },
        table,
    }
}

pub fn method_agreement(found: &Robustness, width: i32) -> Chart {
    let title = |name: &str| methods::find(name).map_or(name, |method| method.title).to_owned();
    let rows = found.by_method.iter().map(|(name, ranks)| (title(name), ranks.clone())).collect();
    let (agreeing, all) =
        (found.methods_for(found.winner()).count(), counted(found.by_method.len(), "method", "methods"));
    let finding = format!("{} is first, alone or jointly, under {agreeing} of {all}", found.options[found.winner()]);
    ranks("Method", rows, &found.options, &found.order, finding, width)
}

pub fn group_ranks(group: &Group, width: i32) -> Chart {
    let mut joint = vec![0; group.places.len()];
    group.places.iter().for_each(|place| joint[place.index] = place.rank);
    let members = group.views.iter().take(MOST_TABLE_ROWS).map(|view| (view.name.clone(), view.analysis.ranks()));
    let order: Vec<usize> = group.places.iter().map(|place| place.index).collect();
    let rows = [("Together".into(), joint)].into_iter().chain(members).collect();
    ranks("Member", rows, &group.matrix().options, &order, "How each member ranks the options".into(), width)
}

/// The weights and scores on which the members differ most.
pub fn disagreements(group: &Group) -> DataTable {
    DataTable {
        headings: ["On what", "Lowest", "Highest"].map(String::from).into(),
        rows: group.on_weights.iter().chain(&group.on_scores).map(|dispute| group.describe(dispute).into()).collect(),
    }
}

pub fn weight_disagreements(group: &Group) -> DataTable {
    let mut table = disagreements(group);
    table.rows.truncate(group.on_weights.len());
    table
}
