//! A chart, sized to become a PNG.

use serde::{Deserialize, Serialize};

use super::Chart;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Picture {
    pub svg: String,
    /// Of the PNG, in pixels, and of the blank round the chart within it.
    pub size: [u32; 2],
    pub margin: u32,
}

impl Picture {
    /// At twice the size, for sharp text, unless that is more than chat clients take.
    pub fn of(chart: Chart) -> Self {
        const LONGEST_SIDE: f64 = 7_900.0;
        const MOST_PIXELS: f64 = 16e6;
        let [width, height] = chart.size();
        let scale = (LONGEST_SIDE / width.max(height)).min((MOST_PIXELS / (width * height)).sqrt()).min(2.0);
        let margin = (12.0 * scale) as u32;
        Self { size: [width, height].map(|side| (side * scale).max(1.0) as u32 + 2 * margin), margin, svg: chart.svg }
    }
}
