//! How far a sheet's own figures may be from ours, and still be the same.

use crate::base::number::Number;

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
