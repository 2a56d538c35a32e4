//! The terms of the weighted sum by which draws are ranked, moved and stretched alike into fixed point.

use super::draw::{WHOLE, fixed};
use super::{Plan, Sampling};
use crate::base::error::Result;
use crate::base::number::{Computed, Number, Scale, extremes};
use crate::base::work::Work;
use crate::kinds::matrix::spread::{Piece, Spread};
use crate::kinds::matrix::{Analysis, Model, Normalization, methods};

/// Both by option.
pub struct Terms {
    /// Then by criterion.
    pub means: Vec<Vec<u32>>,
    pub uncertain: Vec<Vec<UncertainTerm>>,
}

pub struct UncertainTerm {
    pub criterion: usize,
    /// Each the least random number that picks it, and its ends. The first starts at 0.
    pieces: Vec<(u32, [u32; 2])>,
}

/// One criterion's terms, before they are in fixed point.
struct Column {
    means: Vec<Number>,
    spreads: Vec<(usize, Spread)>,
}

impl UncertainTerm {
    /// For a random number under `WHOLE`.
    pub fn draw(&self, random: u32) -> u32 {
        let next = self.pieces.partition_point(|(start, _)| *start <= random);
        let (start, [from, to]) = self.pieces[next - 1];
        let width = self.pieces.get(next).map_or(WHOLE, |(end, _)| *end) - start;
        (i64::from(from) + (i64::from(to) - i64::from(from)) * i64::from(random - start) / i64::from(width)) as u32
    }
}

impl Column {
    fn of(summed: &Analysis, index: usize) -> Computed<Self> {
        let (model, options) = (&summed.ranked, 0..summed.places.len());
        let criterion = &model.criteria[index];
        let means = options.map(|option| Ok(summed.cell(option, index)?.normalized)).collect::<Computed<_>>()?;
        let mut column = Self { means, spreads: Vec::new() };
        if criterion.uncertain_options().next().is_some() {
            let valuer = criterion.valuer(model.normalization);
            let spread = |option| Ok((option, valuer.spread(option)?));
            column.spreads = criterion.uncertain_options().map(spread).collect::<Computed<_>>()?;
        }
        if let Some(price) = model.price().map(|price| &model.criteria[price].values) {
            let lowest = extremes(price.iter().copied()).0;
            column.change(|option, term| term.times(lowest.over(price[option])?))?;
        }
        let least = column.all().min().unwrap_or_default();
        column.change(|_, term| term.minus(least)).map(|()| column)
    }

    fn all(&self) -> impl Iterator<Item = Number> {
        let pieces = self.spreads.iter().flat_map(|(_, spread)| &spread.0);
        self.means.iter().copied().chain(pieces.flat_map(|piece| piece.ends))
    }

    fn change(&mut self, change: impl Fn(usize, Number) -> Computed) -> Computed<()> {
        let ends = self.spreads.iter_mut().flat_map(|(option, spread)| {
            let option = *option;
            spread.0.iter_mut().flat_map(|piece| &mut piece.ends).map(move |end| (option, end))
        });
        for (option, term) in self.means.iter_mut().enumerate().chain(ends) {
            *term = change(option, *term)?;
        }
        Ok(())
    }
}

impl Terms {
    pub fn of(analysis: &Analysis, plan: &Plan) -> Result<Self> {
        let model = &*analysis.ranked;
        // A price per point puts the options in the order of a weighted sum too.
        let method = if model.price().is_some() { model.method } else { methods::DEFAULT };
        let sum = |normalization| {
            Analysis::of_places(Model { method, normalization, ..model.clone() }.without_must_haves(), Work::FULL)
        };
        // Under another method, the scaling may be left over from one that these scores do not allow.
        let summed = sum(model.normalization).or_else(|_| sum(Normalization::MinMax))?;
        let keeps_zeros = matches!(plan.sampling, Sampling::Around | Sampling::Fixed);
        let column = |index: usize| {
            let is_weightless = analysis.shares[index].is_zero();
            match is_weightless && (keeps_zeros || model.is_only_a_figure(index) || !summed.ranked.can_weigh(index)) {
                true => Ok(Column { means: vec![Number::ZERO; model.options.len()], spreads: Vec::new() }),
                false => Column::of(&summed, index),
            }
        };
        let columns = (0..model.criteria.len()).map(column).collect::<Computed<Vec<_>>>()?;
        Ok(Self::in_fixed_point(&columns, model.options.len())?)
    }

    fn in_fixed_point(columns: &[Column], options: usize) -> Computed<Self> {
        let scale = Scale::of(columns.iter().flat_map(Column::all));
        let term = |value: Number| fixed(scale.down(value)?);
        let row = |option: usize| columns.iter().map(|column| term(column.means[option])).collect();
        let mut uncertain: Vec<Vec<UncertainTerm>> = (0..options).map(|_| Vec::new()).collect();
        for (criterion, column) in columns.iter().enumerate() {
            for (option, spread) in &column.spreads {
                let (mut pieces, mut before) = (Vec::new(), Number::ZERO);
                for Piece { chance, ends } in &spread.0 {
                    pieces.push((fixed(before)?, [term(ends[0])?, term(ends[1])?]));
                    before = before.plus(*chance)?;
                }
                uncertain[*option].push(UncertainTerm { criterion, pieces });
            }
        }
        Ok(Self { means: (0..options).map(row).collect::<Computed<_>>()?, uncertain })
    }
}
