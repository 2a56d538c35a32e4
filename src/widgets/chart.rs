//! A chart titled with its finding, drawn to fit, with its numbers underneath.

use leptos::prelude::*;
use leptos::task::spawn_local;
use weighpoint::unstable::base::words::slug;
use weighpoint::unstable::export;
use weighpoint::unstable::import::file::from_base64;
use weighpoint::unstable::present::chart::{Chart, DataTable, Picture};

use super::{Icon, IconButton};
use crate::{browser, host};

/// A picture is not shrunk further than this unasked, since its text would be too small.
const LEAST_READABLE_ZOOM: f64 = 0.8;
const ZOOM_STEP: f64 = 1.25;
/// Matches `.picture.zoomable` in the style sheet.
const TALLEST_PIXELS: f64 = 720.0;

/// A chart that takes the size it needs, whatever the `width`, is `zoomable`. One that comes without its numbers
/// sets `needs_numbers` when they are asked for.
#[component]
pub fn ChartFrame(
    chart: Memo<Option<Chart>>,
    width: Memo<i32>,
    #[prop(optional)] needs_numbers: RwSignal<bool>,
    #[prop(optional)] zoomable: bool,
) -> impl IntoView {
    let part = move |read: fn(&Chart) -> &String| move || chart.read().as_ref().map(|chart| read(chart).clone());
    let asked_zoom = RwSignal::new(None);
    let size = move || chart.read().as_ref().map_or([1.0; 2], Chart::size);
    let across = move || (f64::from(width.get()) / size()[0]).min(1.0);
    let zoom = move || asked_zoom.get().unwrap_or_else(|| across().max(LEAST_READABLE_ZOOM));
    let zoom_buttons = move || {
        let by = move |factor: f64| move |_| asked_zoom.set(Some((untrack(zoom) * factor).clamp(0.02, 3.0)));
        view! {
            <div class="zoom">
                <IconButton icon=Icon::Minus label="Zoom out" repeats=true on_click=by(1.0 / ZOOM_STEP) />
                <IconButton icon=Icon::Plus label="Zoom in" repeats=true on_click=by(ZOOM_STEP) />
                <button on:click=move |_| asked_zoom.set(Some(untrack(|| across().min(TALLEST_PIXELS / size()[1]))))>
                    "Fit"
                </button>
            </div>
        }
    };
    let (shows_numbers, is_csv_owed) = (RwSignal::new(false), RwSignal::new(false));
    let numbered = move || chart.get().filter(|chart| !chart.table.headings.is_empty());
    Effect::new(move || {
        if !shows_numbers.get() && !is_csv_owed.get() {
            return;
        }
        match numbered() {
            None => needs_numbers.set(true),
            Some(chart) if is_csv_owed.get() => {
                is_csv_owed.set(false);
                spawn_local(save(chart, "CSV"));
            }
            Some(_) => {}
        }
    });
    let numbers = move || Some(view! { <NumbersTable table=shows_numbers.get().then(numbered)??.table /> });
    let download = move |format: &'static str| {
        let on_click = move |_| match (format, chart.get_untracked()) {
            ("CSV", _) | (_, None) => is_csv_owed.set(format == "CSV"),
            (_, Some(chart)) => spawn_local(save(chart, format)),
        };
        view! { <button class="link" aria-label=format!("Save as {format}") on:click=on_click>{format}</button> }
    };
    view! {
        <figure>
            <h2>{part(|chart| &chart.finding)}</h2>
            {zoomable.then(zoom_buttons)}
            <div
                class="picture"
                class:zoomable=zoomable
                tabindex=zoomable.then_some("0")
                style=("--zoom", move || zoom().to_string())
                inner_html=move || part(|chart| &chart.svg)().unwrap_or_default()
            />
            <figcaption>
                {part(|chart| &chart.caption)} " "
                <button
                    class="link"
                    aria-expanded=move || shows_numbers.get().to_string()
                    on:click=move |_| shows_numbers.update(|shown| *shown = !*shown)
                >
                    {move || if shows_numbers.get() { "Hide the numbers" } else { "Show the numbers" }}
                </button>
                <span class="downloads">{["SVG", "PNG", "CSV"].map(download)}</span>
            </figcaption>
            {numbers}
        </figure>
    }
    .into_any()
}

async fn save(chart: Chart, format: &'static str) {
    let name = format!("{}.{}", slug(&chart.finding), format.to_lowercase());
    let (media_type, bytes) = match format {
        "SVG" => ("image/svg+xml", Some(chart.svg.into_bytes())),
        "CSV" => ("text/csv", export::table_as_csv(chart.table).ok()),
        _ => {
            let encoded = host::png(serde_json::to_string(&Picture::of(chart)).unwrap_or_default()).await;
            ("image/png", encoded.ok().and_then(|data| from_base64(&data.as_string()?).ok()))
        }
    };
    match bytes {
        Some(bytes) => browser::download(&name, media_type, bytes),
        None => drop(window().alert_with_message("This browser could not make that file. Save the chart as SVG.")),
    }
}

#[component]
pub fn NumbersTable(table: DataTable) -> impl IntoView {
    let row = |cells: Vec<String>| {
        let mut cells = cells.into_iter();
        view! {
            <tr><th scope="row">{cells.next()}</th>{cells.map(|cell| view! { <td>{cell}</td> }).collect_view()}</tr>
        }
    };
    view! {
        <div class="numbers" tabindex="0">
            <table>
                <thead>
                    <tr>
                        {table.headings.into_iter().map(|heading| view! {
                            <th scope="col">{heading}</th>
                        }).collect_view()}
                    </tr>
                </thead>
                <tbody>{table.rows.into_iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}
