//! A plotters backend that writes SVG with classes and tooltips, and never asks the host to measure text.

use std::cell::RefCell;
use std::convert::Infallible;
use std::rc::Rc;

use plotters_backend::text_anchor::HPos;
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind, FontStyle,
};

use super::text;

type Drawn<T = ()> = Result<T, DrawingErrorKind<Infallible>>;

/// The elements so far, and what plotters cannot say about the next one.
#[derive(Default)]
pub struct Markup {
    pub elements: String,
    pub class: String,
    pub tooltip: String,
    pub is_dashed: bool,
    /// The JSON Pointer of what a click on it selects.
    pub target: String,
}

pub struct SvgBackend {
    pub size: (u32, u32),
    pub markup: Rc<RefCell<Markup>>,
}

fn hex(color: BackendColor) -> String {
    let (red, green, blue) = color.rgb;
    format!("#{red:02x}{green:02x}{blue:02x}")
}

impl SvgBackend {
    fn element(&self, name: &str, attributes: &str, content: &str) -> Drawn {
        let Markup { elements, class, tooltip, target, .. } = &mut *self.markup.borrow_mut();
        let title =
            if tooltip.is_empty() { String::new() } else { format!("<title>{}</title>", text::escaped(tooltip)) };
        let target =
            if target.is_empty() { String::new() } else { format!(r#" data-path="{}""#, text::escaped(target)) };
        elements.push_str(&format!(r#"<{name} class="{class}" {attributes}{target}>{title}{content}</{name}>"#));
        Ok(())
    }

    fn shape(&self, name: &str, geometry: &str, style: &impl BackendStyle, is_filled: bool) -> Drawn {
        let (color, width) = (hex(style.color()), style.stroke_width());
        let dashes = if self.markup.borrow().is_dashed { r#" stroke-dasharray="4 3""# } else { "" };
        let paint = if is_filled && style.color().alpha < 1.0 {
            format!(r#"fill="{color}" fill-opacity="{}""#, style.color().alpha)
        } else if is_filled {
            format!(r#"fill="{color}""#)
        } else {
            format!(r#"fill="none" stroke="{color}" stroke-width="{width}" stroke-linejoin="round"{dashes}"#)
        };
        self.element(name, &format!("{geometry} {paint}"), "")
    }
}

fn points(path: impl IntoIterator<Item = BackendCoord>) -> String {
    let points: Vec<String> = path.into_iter().map(|(x, y)| format!("{x},{y}")).collect();
    format!(r#"points="{}""#, points.join(" "))
}

impl DrawingBackend for SvgBackend {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, color: BackendColor) -> Drawn {
        self.draw_rect((x, y), (x + 1, y + 1), &color, true)
    }

    fn draw_line<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S) -> Drawn {
        self.draw_path([from, to], style)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        (x, y): BackendCoord,
        (right, bottom): BackendCoord,
        style: &S,
        fill: bool,
    ) -> Drawn {
        self.shape("rect", &format!(r#"x="{x}" y="{y}" width="{}" height="{}""#, right - x, bottom - y), style, fill)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> Drawn {
        self.shape("polyline", &points(path), style, false)
    }

    fn draw_circle<S: BackendStyle>(&mut self, (x, y): BackendCoord, radius: u32, style: &S, fill: bool) -> Drawn {
        self.shape("circle", &format!(r#"cx="{x}" cy="{y}" r="{radius}""#), style, fill)
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, corners: I, style: &S) -> Drawn {
        self.shape("polygon", &points(corners), style, true)
    }

    /// Text is always centred on `y`.
    fn draw_text<S: BackendTextStyle>(&mut self, content: &str, style: &S, (x, y): BackendCoord) -> Drawn {
        let anchor = match style.anchor().h_pos {
            HPos::Left => "",
            HPos::Center => r#" text-anchor="middle""#,
            HPos::Right => r#" text-anchor="end""#,
        };
        let weight = if matches!(style.style(), FontStyle::Bold) { r#" font-weight="600""# } else { "" };
        let (baseline, color) = (y + text::SIZE * 36 / 100, hex(style.color()));
        self.element(
            "text",
            &format!(r#"x="{x}" y="{baseline}" fill="{color}"{anchor}{weight}"#),
            &text::escaped(content),
        )
    }

    fn estimate_text_size<S: BackendTextStyle>(&self, content: &str, _: &S) -> Drawn<(u32, u32)> {
        Ok((text::width(content).unsigned_abs(), text::SIZE.unsigned_abs()))
    }
}
