//! The powers of ten that decimals are shifted by.

pub(super) const MOST_PLACES: u32 = 28;
/// Every power of ten that fits.
pub(super) static TENS: [i128; 39] = {
    let (mut tens, mut index) = ([1; 39], 1);
    while index < tens.len() {
        tens[index] = tens[index - 1] * 10;
        index += 1;
    }
    tens
};
