//! How far a sheet's own figures may be from ours, and still be the same.

use super::doubt::Doubt;
use crate::base::number::Number;
use crate::base::words::and_list;

/// However few digits it shows, a figure that is further off than this was not rounded from ours.
const MOST_ROUNDING: Number = Number::new(15, 3);
/// Figures that were pasted as values have lost digits on the way.
const NOISE: Number = Number::new(3, 4);

/// Whether a figure shown to so many places can be `ours`, rounded.
pub fn is_about(shown: Number, ours: Number, places: u32) -> bool {
    let within = |fraction: Number| ours.abs().times(fraction).unwrap_or_default();
    // A total of rounded products may be a whole cent off.
    let last_place = if places < 2 { Number::new(51, places + 2) } else { Number::new(1, places.min(20)) };
    let allowed = last_place.min(within(MOST_ROUNDING)).max(within(NOISE));
    ours.rounded(places.max(2)) == shown || shown.minus(ours).is_ok_and(|gap| gap.abs() < allowed)
}

/// For each option, whether the figure that a formula gives is the one shown. `None` where either is missing.
pub fn agreement(shown: &[Option<Number>], ours: &[Option<Number>]) -> Vec<Option<bool>> {
    let most_places = shown.iter().flatten().map(|figure| figure.places()).max().unwrap_or(0);
    let agrees = |(shown, ours): (Number, Number)| {
        // Large figures are often written with fewer decimals than small ones.
        let places = if shown.abs() >= Number::HUNDRED { shown.places() } else { most_places };
        let is_rounded = shown.minus(ours).is_ok_and(|gap| gap.abs() <= Number::new(5, places.min(20) + 1));
        is_rounded || is_about(shown, ours, places)
    };
    shown.iter().zip(ours).map(|(shown, ours)| shown.zip(*ours).map(agrees)).collect()
}

/// Names the options for which a formula does not give the sheet's own figure.
pub fn slips(criterion: &str, options: &[&str], shown: &[Option<Number>], ours: &[Option<Number>]) -> Option<Doubt> {
    let slip = |(option, agrees): (usize, Option<bool>)| {
        let (shown, ours) = shown[option].zip(ours[option]).filter(|_| agrees == Some(false))?;
        Some(format!("{} ({} there, {} here)", options[option], shown.brief(), ours.brief()))
    };
    let slips = and_list(agreement(shown, ours).into_iter().enumerate().filter_map(slip));
    (!slips.is_empty()).then(|| format!("The sheet's own {criterion} differs from its formula for {slips}."))
}
