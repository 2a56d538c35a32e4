//! "How sure is this?": the result under other weights and other methods, worked out in a worker.

use gloo::timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use weighpoint::unstable::base::error::Result;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::kinds::matrix::charts;
use weighpoint::unstable::kinds::matrix::robustness::{Plan, Robustness, Sampling};
use weighpoint::unstable::present::chart::Chart;

use super::MatrixState;
use crate::widgets::{ChartFrame, Select};
use crate::worker::Worker;
use crate::worker::message::Request;

const PAUSE_MILLISECONDS: u32 = 200;
const SAMPLINGS: [&str; 3] = ["Each within a fifth of mine", "Any in my order of importance", "Any at all"];
const DRAWS: [(&str, &str); 3] = [("10000", "10,000"), ("100000", "100,000"), ("1000000", "1,000,000")];

#[derive(Clone, PartialEq)]
enum Progress {
    Running,
    Done,
    Stopped(String),
}

#[component]
pub(super) fn HowSure(state: MatrixState) -> impl IntoView {
    let (plan, found) = (RwSignal::new(Plan::default()), RwSignal::new(None::<Robustness>));
    let (progress, percent, latest) = (RwSignal::new(Progress::Running), RwSignal::new(0.0), StoredValue::new(0));
    let stop = move || {
        latest.try_update_value(|run| *run += 1);
        Worker::Analysis.cancel();
    };
    let start = move || {
        stop();
        progress.set(Progress::Running);
        percent.set(0.0);
        let run = Some(latest.get_value());
        spawn_local(async move {
            TimeoutFuture::new(PAUSE_MILLISECONDS).await;
            if latest.try_get_value() != run {
                return;
            }
            let request = Request::Robustness(state.open.peek(Document::to_json), plan.get_untracked());
            let answer: Result<Result<Robustness>> = Worker::Analysis.ask(&request, Some(percent)).await;
            match answer.flatten() {
                _ if latest.try_get_value() != run => {}
                Ok(answer) => {
                    found.set(Some(answer));
                    progress.set(Progress::Done);
                }
                Err(error) => progress.set(Progress::Stopped(error.to_string())),
            }
        });
    };
    Effect::watch(move || (plan.track(), state.outcome.last_good.track()), move |_, _, _| start(), true);
    on_cleanup(stop);
    let cancel = move |_| {
        stop();
        progress.set(Progress::Stopped("Cancelled.".into()));
    };

    let samplings: Vec<_> =
        Sampling::NAMES.iter().zip(SAMPLINGS).map(|(it, title)| (it.0.to_owned(), title.to_owned())).collect();
    let set_sampling = Callback::new(move |name: String| {
        plan.write().sampling = Sampling::NAMES.iter().find(|it| it.0 == name).map_or(Sampling::Around, |it| it.1);
    });
    let draws: Vec<_> = DRAWS.map(|(count, title)| (count.to_owned(), title.to_owned())).into();
    let set_draws = Callback::new(move |count: String| plan.write().iterations = count.parse().unwrap_or(1));
    let status = move || {
        match progress.get() {
        Progress::Running => view! { <progress max="100" aria-label="Testing the result" value=percent /><button on:click=cancel>"Cancel"</button> }.into_any(),
        Progress::Stopped(reason) => view! { <p>{reason}</p><button on:click=move |_| start()>"Try again"</button> }.into_any(),
        Progress::Done => ().into_any(),
    }
    };
    let frame = move |chart: fn(&Robustness, i32) -> Option<Chart>| {
        view! { <ChartFrame draw=Callback::new(move |width| found.with(|found| chart(found.as_ref()?, width).map(Ok))) /> }
    };
    let summary = move || {
        found.with(|it| it.as_ref().map(|it| view! { <p class="finding">{it.finding()}</p><p>{it.caveat()}</p> }))
    };
    let remarks = move || {
        found
            .with(|it| it.iter().flat_map(Robustness::remarks).map(|remark| view! { <li>{remark}</li> }).collect_view())
    };
    view! {
        <div class="fields">
            <Select label="Weights to try" choices=samplings value=Signal::derive(move || plan.get().sampling.name().to_owned()) on_change=set_sampling />
            <Select label="How many" choices=draws value=Signal::derive(move || plan.get().iterations.to_string()) on_change=set_draws />
        </div>
        <div class="progress">{status}</div>
        <div class:outdated=move || progress.get() != Progress::Done>
            <div role="status">{summary}</div>
            <Show when=move || found.with(Option::is_some)>
                {frame(charts::acceptability)} {frame(|found, width| Some(charts::method_agreement(found, width)))}
                <h2>"Worth knowing"</h2>
                <ul class="notes">{remarks}</ul>
            </Show>
        </div>
    }
}
