//! Shows a chart by changing only the shapes that differ from the last one, which spares the browser most of its work.
//!
//! The engine's SVG is a flat list of shapes, each with at most a title and a text, and everything in it is escaped.

use wasm_bindgen::JsValue;
use web_sys::Element;

struct Shape<'a> {
    tag: &'a str,
    attributes: &'a str,
    title: Option<&'a str>,
    text: &'a str,
    markup: &'a str,
}

/// `frame` now holds `earlier`.
pub fn show(frame: &Element, earlier: &str, svg: &str) {
    if earlier != svg && patch(frame, earlier, svg).is_none() {
        frame.set_inner_html(svg);
    }
}

/// The attributes of the picture, and its shapes.
fn parse(svg: &str) -> Option<(&str, Vec<Shape<'_>>)> {
    let (own, mut rest) = svg.strip_prefix("<svg ")?.strip_suffix("</svg>")?.split_once('>')?;
    let mut shapes = Vec::new();
    while let Some(opened) = rest.strip_prefix('<') {
        let (tag, after) = opened.split_once(' ')?;
        let (attributes, inside) = after.split_once('>')?;
        let titled = inside.strip_prefix("<title>").and_then(|it| it.split_once("</title>"));
        let (text, closing) = titled.map_or(inside, |it| it.1).split_once('<')?;
        let (markup, later) = rest.split_at(rest.len() - closing.split_once('>')?.1.len());
        shapes.push(Shape { tag, attributes, title: titled.map(|it| it.0), text, markup });
        rest = later;
    }
    Some((own, shapes))
}

fn patch(frame: &Element, earlier: &str, svg: &str) -> Option<()> {
    let (root, (was, old), (is, new)) = (frame.first_element_child()?, parse(earlier)?, parse(svg)?);
    // Another chart altogether is quicker to parse whole.
    if old.len().abs_diff(new.len()) > new.len() / 4 {
        return None;
    }
    set_attributes(&root, was, is).ok()?;
    let is_like = |a: &Shape, b: &Shape| {
        a.tag == b.tag && a.title.is_some() == b.title.is_some() && a.text.is_empty() == b.text.is_empty()
    };
    let (mut old, mut element) = (old.as_slice(), root.first_element_child());
    let mut take = || {
        let taken = element.take()?;
        element = taken.next_element_sibling();
        Some(taken)
    };
    let mut last: Option<Element> = None;
    for shape in &new {
        // A label that no longer fits.
        if let [first, second, ..] = old
            && !is_like(first, shape)
            && is_like(second, shape)
        {
            take()?.remove();
            old = &old[1..];
        }
        last = match (old.first().filter(|first| is_like(first, shape)), last) {
            (Some(first), _) => {
                old = &old[1..];
                take().filter(|kept| update(kept, first, shape).is_some())
            }
            (None, Some(last)) => {
                last.insert_adjacent_html("afterend", shape.markup).ok().and(last.next_element_sibling())
            }
            (None, None) => None,
        };
        last.as_ref()?;
    }
    old.iter().try_for_each(|_| take().map(|element| element.remove()))
}

fn update(element: &Element, was: &Shape, is: &Shape) -> Option<()> {
    set_attributes(element, was.attributes, is.attributes).ok()?;
    if was.title != is.title {
        element.first_child()?.set_text_content(Some(&unescaped(is.title?)));
    }
    if was.text != is.text {
        element.last_child()?.set_text_content(Some(&unescaped(is.text)));
    }
    Some(())
}

fn set_attributes(element: &Element, was: &str, is: &str) -> Result<(), JsValue> {
    if was == is {
        return Ok(());
    }
    let (was, is) = (pairs(was), pairs(is));
    for (name, _) in was.iter().filter(|(name, _)| is.iter().all(|it| it.0 != *name)) {
        element.remove_attribute(name)?;
    }
    is.iter()
        .filter(|it| !was.contains(it))
        .try_for_each(|(name, value)| element.set_attribute(name, &unescaped(value)))
}

fn pairs(attributes: &str) -> Vec<(&str, &str)> {
    let mut pieces = attributes.split('"');
    std::iter::from_fn(|| Some((pieces.next()?.trim_start().strip_suffix('=')?, pieces.next()?))).collect()
}

fn unescaped(text: &str) -> std::borrow::Cow<'_, str> {
    if !text.contains('&') {
        return text.into();
    }
    text.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"").replace("&amp;", "&").into()
}
