//! Drawing in pixels with the inks of our charts.

use std::cell::RefCell;
use std::rc::Rc;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::backend::{Markup, SvgBackend};
use super::ink::Ink;
use super::text;

pub type Point = (i32, i32);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Center,
    Right,
}

pub struct Canvas {
    area: DrawingArea<SvgBackend, Shift>,
    markup: Rc<RefCell<Markup>>,
}

/// Draws one element.
pub struct Pen<'a> {
    canvas: &'a Canvas,
    ink: Ink,
    width: u32,
    is_bold: bool,
}

impl Canvas {
    pub fn new(width: i32, height: i32) -> Self {
        let markup = Rc::new(RefCell::new(Markup::default()));
        let size = (width.unsigned_abs(), height.unsigned_abs());
        Self { area: SvgBackend { size, markup: markup.clone() }.into_drawing_area(), markup }
    }

    pub fn pen(&self, ink: Ink) -> Pen<'_> {
        let mut markup = self.markup.borrow_mut();
        (markup.class, markup.is_dashed) = (ink.class(), false);
        markup.tooltip.clear();
        markup.target.clear();
        Pen { canvas: self, ink, width: 1, is_bold: false }
    }

    /// `finding` is what a screen reader says in the picture's place.
    pub fn finish(self, finding: &str) -> String {
        let (width, height) = self.area.dim_in_pixel();
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" class="chart" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" aria-label="{}" font-family="system-ui, sans-serif" font-size="{}">{}</svg>"#,
            text::escaped(finding),
            text::SIZE,
            self.markup.borrow().elements,
        )
    }
}

/// The backend cannot fail, so the results of drawing are dropped.
impl Pen<'_> {
    pub fn tooltip(self, tooltip: impl Into<String>) -> Self {
        self.canvas.markup.borrow_mut().tooltip = tooltip.into();
        self
    }

    pub fn target(self, path: &str) -> Self {
        self.canvas.markup.borrow_mut().target = path.into();
        self
    }

    pub fn dashed(self) -> Self {
        self.canvas.markup.borrow_mut().is_dashed = true;
        self
    }

    pub fn width(self, width: u32) -> Self {
        Self { width, ..self }
    }

    pub fn bold_if(self, is_bold: bool) -> Self {
        Self { is_bold, ..self }
    }

    fn stroke(&self) -> ShapeStyle {
        self.ink.color().stroke_width(self.width)
    }

    pub fn rectangle(self, corner: Point, opposite: Point) {
        let _ = self
            .canvas
            .area
            .draw(&Rectangle::new([corner, opposite], self.ink.color().mix(self.ink.opacity()).filled()));
    }

    pub fn frame(self, corner: Point, opposite: Point) {
        let _ = self.canvas.area.draw(&Rectangle::new([corner, opposite], self.stroke()));
    }

    pub fn line(self, points: impl Into<Vec<Point>>) {
        let _ = self.canvas.area.draw(&PathElement::new(points, self.stroke()));
    }

    pub fn dot(self, center: Point, radius: i32) {
        let _ = self.canvas.area.draw(&Circle::new(center, radius, self.ink.color().filled()));
    }

    pub fn ring(self, center: Point, radius: i32) {
        let _ = self.canvas.area.draw(&Circle::new(center, radius, self.stroke()));
    }

    pub fn text(self, content: &str, at: Point, align: Align) {
        if content.is_empty() {
            return;
        }
        let side = match align {
            Align::Left => HPos::Left,
            Align::Center => HPos::Center,
            Align::Right => HPos::Right,
        };
        let weight = if self.is_bold { FontStyle::Bold } else { FontStyle::Normal };
        let font = FontDesc::new(FontFamily::SansSerif, f64::from(text::SIZE), weight);
        let _ =
            self.canvas.area.draw_text(content, &font.color(&self.ink.color()).pos(Pos::new(side, VPos::Center)), at);
    }

    /// Text cut to fit `room`; the tooltip then has all of it.
    pub fn label(self, content: &str, at: Point, align: Align, room: i32) {
        let fitted = text::fitted(content, if self.is_bold { text::room_for_bold(room) } else { room });
        if fitted == content { self } else { self.tooltip(content) }.text(&fitted, at, align);
    }
}
