//! The value of a cell as text.

use calamine::Data;

use super::format::Format;
use crate::base::number::Number;

/// Spreadsheets show 15 digits, and the rest is the noise of binary fractions.
pub fn number_of(float: f64) -> Option<Number> {
    Number::read(&format!("{float:.14e}")).ok().map(|read| read.value)
}

/// A cell as it would be typed.
pub fn cell_text(value: &Data, format: &Format) -> String {
    let number = match value {
        Data::Float(float) => number_of(*float),
        Data::Int(whole) => Number::read(&whole.to_string()).ok().map(|read| read.value),
        // A time of day is a date before the first day.
        Data::DateTime(time) if time.is_datetime() && time.as_f64() >= 1.0 => {
            let (year, month, day, ..) = time.to_ymd_hms_milli();
            return format!("{year}-{month:02}-{day:02}");
        }
        Data::DateTime(time) => return clock_text(time.as_f64() * 86_400.0),
        Data::DurationIso(text) => return iso_seconds(text).map_or_else(|| text.clone(), clock_text),
        _ => None,
    };
    number.map_or_else(|| value.to_string(), |number| format.typed(number))
}

fn clock_text(seconds: f64) -> String {
    let (sign, whole) = (if seconds < 0.0 { "-" } else { "" }, seconds.abs().round() as u64);
    let rest = if whole % 60 == 0 { String::new() } else { format!(":{:02}", whole % 60) };
    format!("{sign}{}:{:02}{rest}", whole / 3600, whole / 60 % 60)
}

/// From `PT08H30M00S`, as ods writes a time.
fn iso_seconds(text: &str) -> Option<f64> {
    let parts = text.strip_prefix("PT")?.strip_suffix('S')?.split(['H', 'M']);
    parts.map(|part| part.parse::<f64>().ok()).try_fold(0.0, |sum, part| Some(sum * 60.0 + part?))
}
