//! The most that it is worth paying to find each thing out before choosing.

use crate::base::number::{Number, extremes};
use crate::base::words::capitalized;
use crate::kinds::tree::{Analysis, Information};
use crate::present::chart::axis::Axis;
use crate::present::chart::canvas::{Align, Canvas};
use crate::present::chart::ink::Ink;
use crate::present::chart::{Chart, DataTable, MOST_TABLE_ROWS, text};
use crate::uncertain::Figures;

const ROW: i32 = 44;
const MOST_BARS: usize = 12;

struct Bar {
    name: String,
    value: Number,
    written: String,
    /// Whether it is of all the guesses at once.
    is_ceiling: bool,
}

fn bars(analysis: &Analysis) -> Vec<Bar> {
    let of_news = analysis.information.iter().map(|asked| Bar {
        name: asked.subject(),
        value: asked.value,
        written: analysis.write_worth(asked.value),
        is_ceiling: false,
    });
    let of_draws = analysis.simulation.iter().flat_map(|simulation| {
        let all =
            (simulation.variables.len() > 1).then(|| ("All the guesses together".to_owned(), simulation.evpi, true));
        let each = simulation
            .by_worth()
            .into_iter()
            .map(|guess| (capitalized(&analysis.guess_label(guess)), guess.evppi, false));
        all.into_iter().chain(each)
    });
    let of_draws = of_draws.map(|(name, worth, is_ceiling)| Bar {
        name,
        value: worth.supported(),
        written: analysis.write_measured(worth),
        is_ceiling,
    });
    of_news.chain(of_draws).collect()
}

/// `None` unless the model is drawn, or asks about a chance node.
pub fn information(analysis: &Analysis, width: i32) -> Option<Chart> {
    let bars = bars(analysis);
    let (first, drawn) = (bars.first()?, &bars[..bars.len().min(MOST_BARS)]);
    let room = text::widest(drawn.iter().map(|bar| &bar.written)) + 12;
    let axis = Axis::new((Number::ZERO, extremes(drawn.iter().map(|bar| bar.value)).1), 0, width - room.min(width / 2));
    let canvas = Canvas::new(width, ROW * drawn.len() as i32);
    for (row, bar) in drawn.iter().enumerate() {
        let (top, end) = (ROW * row as i32, axis.pixel(bar.value).max(1));
        canvas.pen(Ink::Text).label(&bar.name, (0, top + 9), Align::Left, width);
        canvas.pen(if bar.is_ceiling { Ink::Muted } else { Ink::Neutral }).rectangle((0, top + 19), (end, top + 35));
        canvas.pen(Ink::Text).label(&bar.written, (end + 8, top + 27), Align::Left, width - end - 8);
    }
    let of_draws = analysis.simulation.as_ref().and_then(|simulation| analysis.learning_in_words(simulation));
    let finding = of_draws.unwrap_or_else(|| format!("{} is worth up to {}", first.name, first.written));
    let finding = finding.trim_end_matches('.').to_owned();
    let left_out = if drawn.len() < bars.len() { format!(" The first {MOST_BARS} are drawn.") } else { String::new() };
    let table_caption = "How much better you would do, on average, if you knew it before choosing. Pay no more than \
        that to find it out. The figures do not add up.";
    let rows = bars.iter().take(MOST_TABLE_ROWS).map(|bar| vec![bar.name.clone(), bar.written.clone()]);
    Some(Chart {
        svg: canvas.finish(&finding),
        finding,
        caption: format!("{table_caption}{left_out}"),
        table_caption: table_caption.into(),
        table: DataTable { headings: vec!["Finding out".into(), "Is worth up to".into()], rows: rows.collect() },
    })
}

/// What to do on each of the first `most` things that may be heard.
pub fn signals(analysis: &Analysis, asked: &Information, most: usize) -> DataTable {
    let shown = &asked.signals[..asked.signals.len().min(most)];
    let chances = Figures::chances(shown.iter().map(|signal| signal.probability));
    let has_choices = shown.iter().any(|signal| signal.choice.is_some());
    let rows = shown.iter().map(|signal| {
        let choice = signal.choice.map(|branch| analysis.name(branch).to_owned());
        [signal.name.clone(), chances.write(signal.probability)].into_iter().chain(choice).collect()
    });
    let headings = ["If you hear", "Chance"].into_iter().chain(has_choices.then_some("Choose"));
    DataTable { headings: headings.map(String::from).collect(), rows: rows.collect() }
}
