//! The HTML that notes in Markdown hold: whole tables, and colours or emphasis within a cell.

/// Other text in angle brackets, such as `Vec<T>`, is the author's own.
const INLINE: [&str; 12] = ["a", "b", "i", "u", "em", "strong", "span", "font", "mark", "code", "small", "ins"];
const PARTING: [&str; 8] = ["br", "p", "div", "center", "ul", "li", "img", "h4"];
const MOST_SPANNED: usize = 20;

/// The name of the tag that `rest` opens or closes, its attributes, and what follows it. `rest` comes after a `<`.
fn tag(rest: &str) -> Option<(String, &str, &str)> {
    let (inside, after) = rest.split_once('>')?;
    let (name, attributes) = inside.split_once(char::is_whitespace).unwrap_or((inside, ""));
    Some((name.trim_end_matches('/').to_lowercase(), attributes, after))
}

pub fn without_tags(cell: &str) -> String {
    let mut pieces = cell.split('<');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        text += &match tag(piece) {
            Some((name, _, after)) if INLINE.contains(&name.trim_start_matches('/')) => after.to_owned(),
            Some((name, _, after)) if PARTING.contains(&name.trim_start_matches('/')) => format!(" {after}"),
            _ => format!("<{piece}"),
        };
    }
    text.replace("&nbsp;", " ").replace("&#x20;", " ").replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
}

/// The same text with each HTML table written as Markdown writes one.
pub fn tables_as_markdown(text: &str) -> String {
    let mut pieces = text.split("<table");
    let mut written = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        written += &match piece.split_once("</table>") {
            Some((table, after)) => format!("\n{}\n{after}", as_markdown(table)),
            None => format!("<table{piece}"),
        };
    }
    written
}

fn as_markdown(table: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    // For each column, the row before which a cell from above covers it.
    let mut covered: Vec<usize> = Vec::new();
    for (row, cells) in table.split("<tr").skip(1).enumerate() {
        let (mut line, mut column) = (String::from("|"), 0);
        for cell in cells.replace("<th", "<td").split("<td").skip(1) {
            let (attributes, content) = cell.split_once('>').unwrap_or_default();
            let content = content.split("</t").next().unwrap_or_default().replace('\n', " ").replace('|', "\\|");
            let skipped = covered.iter().skip(column).take_while(|until| **until > row).count();
            let (start, width) = (column + skipped, span(attributes, "colspan"));
            column = start + width;
            covered.resize(covered.len().max(column), 0);
            covered[start..column].fill(row + span(attributes, "rowspan"));
            line += &format!("{} {content} {}", "|".repeat(skipped), "|".repeat(width));
        }
        lines.push(if row == 0 { line + "\n|-|" } else { line });
    }
    lines.join("\n")
}

fn span(attributes: &str, name: &str) -> usize {
    let value = attributes.split_once(name).map_or("", |(_, rest)| rest.trim_start_matches(['=', '"', '\'']));
    let digits = value.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
    digits.parse().unwrap_or(1).clamp(1, MOST_SPANNED)
}
