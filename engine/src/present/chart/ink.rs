//! The colours of charts. Each is written as a light-theme attribute, and has a class for the page to theme.

use plotters::style::RGBColor;

/// Told apart with any colour blindness, and none of them the teal that means "recommended".
const OPTIONS: [u32; 8] = [0x2f6fb7, 0xb8500a, 0x8a4fa8, 0x627512, 0xb8336a, 0x7a5c3e, 0x4a4fb5, 0x5c6670];
/// As many as have a colour of their own.
pub const MOST_SERIES: usize = OPTIONS.len();
/// One hue, darker for better.
const HEAT: [u32; 6] = [0xeef2f8, 0xd3deef, 0xb0c4e2, 0x88a6d2, 0x416aa8, 0x28497d];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Text,
    Muted,
    Rule,
    /// Lines that are not on the best path.
    Faint,
    /// Bars that belong to no option.
    Neutral,
    /// Unseen, but there to be clicked.
    Clear,
    Selection,
    Paper,
    Recommended,
    Caution,
    /// The colour of the option at this place in the model.
    Option(usize),
    /// Text on an option's colour.
    OnOption,
    Heat(usize),
    OnHeat(usize),
}

impl Ink {
    /// The heat level of a fraction from 0, the worst, to 1.
    pub fn heat_level(fraction: f64) -> usize {
        ((fraction * HEAT.len() as f64) as usize).min(HEAT.len() - 1)
    }

    pub fn class(self) -> String {
        match self {
            Self::Text => "ink",
            Self::Muted => "muted",
            Self::Rule => "rule",
            Self::Faint => "faint",
            Self::Neutral => "neutral",
            Self::Clear => "clear",
            Self::Selection => "selection",
            Self::Paper => "paper",
            Self::Recommended => "recommended",
            Self::Caution => "caution",
            Self::Option(position) => return format!("option-{}", position % OPTIONS.len()),
            Self::OnOption => "on-option",
            Self::Heat(_) => "heat",
            Self::OnHeat(_) => "on-heat",
        }
        .into()
    }

    pub fn opacity(self) -> f64 {
        match self {
            Self::Clear => 0.0,
            Self::Selection => 0.16,
            _ => 1.0,
        }
    }

    pub fn color(self) -> RGBColor {
        let rgb: u32 = match self {
            Self::Text | Self::OnHeat(0..=3) => 0x1c2127,
            Self::Muted => 0x5b6470,
            Self::Rule => 0xdedbd3,
            Self::Faint => 0x9aa1aa,
            Self::Neutral => 0x6485b8,
            Self::Clear | Self::Selection => OPTIONS[0],
            Self::Paper => 0xfaf9f6,
            Self::Recommended => 0x0b6e75,
            Self::Caution => 0x935c00,
            Self::Option(position) => OPTIONS[position % OPTIONS.len()],
            Self::OnOption | Self::OnHeat(_) => 0xffffff,
            Self::Heat(level) => HEAT[level],
        };
        let [_, red, green, blue] = rgb.to_be_bytes();
        RGBColor(red, green, blue)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The WCAG contrast ratio.
    fn contrast(a: Ink, b: Ink) -> f64 {
        let luminance = |ink: Ink| {
            let RGBColor(red, green, blue) = ink.color();
            #[expect(clippy::disallowed_methods, reason = "no result depends on it")]
            let linear = |channel: u8| ((f64::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4);
            0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) + 0.05
        };
        luminance(a).max(luminance(b)) / luminance(a).min(luminance(b))
    }

    #[test]
    fn text_can_be_read_on_every_fill() {
        for level in 0..HEAT.len() {
            assert!(contrast(Ink::Heat(level), Ink::OnHeat(level)) >= 4.5, "heat {level}");
        }
        for position in 0..OPTIONS.len() {
            assert!(contrast(Ink::Option(position), Ink::Paper) >= 4.5, "option {position}");
        }
    }
}
