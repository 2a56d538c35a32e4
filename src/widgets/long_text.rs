//! A text editor that draws only the lines near the view, so that its text may be long.

use std::ops::Range;

use leptos::prelude::*;
use web_sys::{ClipboardEvent, Element, HtmlTextAreaElement};

use crate::browser;

/// Matches `.long-text textarea` in the style sheet.
const LINE_PIXELS: usize = 20;
const LINES_DRAWN: usize = 300;
/// The drawn lines move on in steps of this many.
const STEP: usize = 100;

/// Where line `number` starts.
fn start_of_line(text: &str, number: usize) -> usize {
    text.split_inclusive('\n').take(number).map(str::len).sum()
}

fn utf16_length(text: &str) -> i64 {
    text.encode_utf16().count() as i64
}

/// Typing changes `text` without notifying its readers, and then calls `on_input`.
#[component]
pub fn LongText(label: &'static str, text: RwSignal<String>, on_input: Callback<()>) -> impl IntoView {
    let field = NodeRef::<leptos::html::Textarea>::new();
    let scrolled_lines = RwSignal::new(0);
    let first = Memo::new(move |_| (scrolled_lines.get() / STEP).saturating_sub(1) * STEP);
    // The bytes that are drawn, and how many lines there are in those and after them.
    let (drawn, lines, lines_after) = (StoredValue::new(0..0), RwSignal::new(0), RwSignal::new(0));
    Effect::new(move || {
        let (Some(field), text) = (field.get(), text.read()) else { return };
        let start = start_of_line(&text, first.get());
        let end = start + start_of_line(&text[start..], LINES_DRAWN);
        // The break after the last drawn line stays outside, or it would show as an empty line.
        let end = if end < text.len() { end - 1 } else { end };
        redraw(&field, &text, drawn.get_value().start, start..end);
        drawn.set_value(start..end);
        lines.set(text[start..end].split('\n').count());
        lines_after.set(text[end..].matches('\n').count());
    });
    // To select all that is drawn is to select the whole text.
    let is_all_selected = move || field.get_untracked().is_some_and(|field| is_wholly_selected(&field));
    let was_all_selected = StoredValue::new(false);
    let replace_all = move |new: String| {
        if let Some(scroller) = field.get_untracked().and_then(|field| field.parent_element()) {
            scroller.set_scroll_top(0);
        }
        scrolled_lines.set(0);
        drawn.set_value(0..0);
        text.set(new);
        on_input.run(());
    };
    let on_paste = move |event: ClipboardEvent| {
        if is_all_selected() {
            event.prevent_default();
            replace_all(browser::pasted_text(&event).replace("\r\n", "\n"));
        }
    };
    let on_copy = move |event: ClipboardEvent| {
        let Some(clipboard) = event.clipboard_data().filter(|_| is_all_selected()) else { return };
        event.prevent_default();
        if clipboard.set_data("text/plain", &text.read_untracked()).is_ok() && event.type_() == "cut" {
            replace_all(String::new());
        }
    };
    let on_typing = move |event| {
        let (typed, old) = (event_target_value(&event), drawn.get_value());
        if was_all_selected.get_value() {
            return replace_all(typed);
        }
        drawn.set_value(old.start..old.start + typed.len());
        lines.set(typed.split('\n').count());
        text.write_untracked().replace_range(old, &typed);
        on_input.run(());
    };
    let on_scroll = move |event| {
        scrolled_lines.set(event_target::<Element>(&event).scroll_top().max(0) as usize / LINE_PIXELS);
    };
    let pixels = |lines: usize| format!("{}px", lines * LINE_PIXELS);
    view! {
        <div class="long-text json own-undo" tabindex="-1" on:scroll=on_scroll>
            <div style:height=move || pixels(first.get()) />
            <textarea
                node_ref=field
                aria-label=label
                spellcheck="false"
                wrap="off"
                style:height=move || pixels(lines.get())
                on:beforeinput=move |_| was_all_selected.set_value(is_all_selected())
                on:input=on_typing
                on:paste=on_paste
                on:copy=on_copy
                on:cut=on_copy
            />
            <div style:height=move || pixels(lines_after.get()) />
        </div>
    }
}

/// Keeps the caret at its place in the text. If that is no longer drawn, typing must not land elsewhere.
fn redraw(field: &HtmlTextAreaElement, text: &str, old_start: usize, new: Range<usize>) {
    let passed = text.get(old_start.min(new.start)..old_start.max(new.start)).map_or(0, utf16_length);
    let shift = if new.start > old_start { -passed } else { passed };
    let ends = [field.selection_start(), field.selection_end()];
    let [from, to] = ends.map(|end| i64::from(end.ok().flatten().unwrap_or(0)) + shift);
    let part = &text[new];
    field.set_value(part);
    if from >= 0 && to <= utf16_length(part) {
        // It cannot fail on a text area.
        let _ = field.set_selection_range(from as u32, to as u32);
    } else if field.matches(":focus") == Ok(true) {
        browser::focus(".long-text");
    }
}

fn is_wholly_selected(field: &HtmlTextAreaElement) -> bool {
    let length = field.text_length();
    length > 0 && field.selection_start() == Ok(Some(0)) && field.selection_end() == Ok(Some(length))
}
