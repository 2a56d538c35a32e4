//! XML by local names, so that every version and prefix of DMN reads alike.

use roxmltree::{Document, Node};

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits;
use crate::base::words::quoted;

pub type Element<'a> = Node<'a, 'a>;

pub fn parse(text: &str) -> Result<Document<'_>> {
    let invalid = |message: String, hint| Error::new(ErrorKind::InvalidDocument, message, hint);
    limits::XML_DEPTH.check(depth(text), "")?;
    let parsed = Document::parse(text.trim_start_matches('\u{feff}').trim_start()).map_err(|fault| {
        invalid(format!("This is not XML that can be read: {fault}."), "Export the DMN file again, and pass all of it.")
    })?;
    let root = parsed.root_element().tag_name();
    let is_of = |part: &str| root.namespace().is_some_and(|namespace| namespace.contains(part));
    if is_of("DMN/20130901") {
        let hint = "Open it in its editor, and save it as DMN 1.1 or later.";
        return Err(Error::new(
            ErrorKind::UnsupportedVersion,
            "This file is DMN 1.0, which Weighpoint does not read.",
            hint,
        ));
    }
    if is_of("/BPMN/") {
        return Err(invalid("This is a BPMN process, not DMN.".into(), "Give the DMN file that it calls."));
    }
    if root.name() != "definitions" {
        let message = format!("This XML is not DMN: it starts with {}.", quoted(root.name()));
        return Err(invalid(message, "Give a DMN file, a table, a link or a document."));
    }
    Ok(parsed)
}

/// How deep elements nest, or somewhat more. The parser recurses, so it may not see what is too deep.
fn depth(text: &str) -> usize {
    let (mut rest, mut depth, mut deepest) = (text, 0usize, 0);
    while let Some((_, tag)) = rest.split_once('<') {
        let skipped =
            [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")].into_iter().find(|(start, _)| tag.starts_with(start));
        if let Some((start, end)) = skipped {
            rest = tag[start.len()..].split_once(end).map_or("", |(_, after)| after);
            continue;
        }
        let mut quote = None;
        let end = tag.find(|c| {
            quote = if quote == Some(c) { None } else { quote.or(matches!(c, '"' | '\'').then_some(c)) };
            c == '>' && quote.is_none()
        });
        let inside = &tag[..end.unwrap_or(tag.len())];
        depth =
            if inside.starts_with('/') { depth.saturating_sub(1) } else { depth + usize::from(!inside.ends_with('/')) };
        (rest, deepest) = (&tag[inside.len()..], deepest.max(depth));
    }
    deepest
}

pub fn children<'a>(parent: Element<'a>, name: &'a str) -> impl Iterator<Item = Element<'a>> + Clone {
    parent.children().filter(move |child| child.is_element() && child.tag_name().name() == name)
}

pub fn child<'a>(parent: Element<'a>, name: &'a str) -> Option<Element<'a>> {
    children(parent, name).next()
}

/// All the text directly in an element, trimmed; `None` if that leaves nothing.
pub fn content(element: Element) -> Option<String> {
    let text: String = element.children().filter(Node::is_text).filter_map(|part| part.text()).collect();
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

/// The FEEL in an expression or in unary tests.
pub fn feel(element: Element) -> Option<String> {
    content(child(element, "text")?)
}

pub fn name(element: Element<'_>) -> Option<&str> {
    element.attribute("name").map(str::trim).filter(|name| !name.is_empty())
}
