//! Setting weights, or the scores on a matter of taste, by answering one question at a time.

use leptos::prelude::*;
use weighpoint::unstable::base::number::Number;
use weighpoint::unstable::kinds::matrix::edit::elicitation;
use weighpoint::unstable::kinds::matrix::edit::elicitation::{Interview, Subject};
use weighpoint::unstable::kinds::matrix::weights::{Fit, Weights};

use super::MatrixState;
use super::questions::{self, Answer};
use crate::browser;
use crate::widgets::{Icon, IconButton, Select};

const QUESTION: &str = ".interview h3";

#[derive(Clone, Copy)]
struct Asking {
    state: MatrixState,
    subject: StoredValue<Subject>,
    interview: Memo<Interview>,
    /// The question on show; past the last, the result.
    step: RwSignal<usize>,
}

impl Asking {
    fn go(self, step: usize) {
        self.step.set(step);
        browser::focus_soon(QUESTION.into());
    }

    /// Keeps a change to the answers, and moves on to the first question that is still open.
    fn answer(self, change: impl FnOnce(&mut Interview)) {
        let mut interview = self.interview.get_untracked();
        change(&mut interview);
        self.state.open.edit(|document| elicitation::keep_answers(document, &self.subject.get_value(), &interview));
        self.go(interview.first_unanswered());
    }

    fn close(self) {
        self.state.asking.set(None);
        browser::focus_soon("#help-with-weights".into());
    }
}

#[component]
pub(super) fn Questions(state: MatrixState, subject: Subject) -> impl IntoView {
    let subject = StoredValue::new(subject);
    let interview = state.open.watch(move |document| elicitation::interview(document, &subject.read_value()));
    let asking = Asking { state, subject, interview, step: RwSignal::new(0) };
    asking.go(interview.with_untracked(Interview::first_unanswered));
    let total = move || interview.with(Interview::questions);
    let step = Memo::new(move |_| asking.step.get().min(interview.with(Interview::first_unanswered)));
    let weights = move || interview.with(Interview::weights).ok();
    let other_way = move || {
        let (is_by_order, count) = interview.with(|interview| (interview.is_by_order, interview.names.len()));
        let offer = if is_by_order { "Compare pairs instead" } else { "Put them in order instead" };
        let switch = move |_| {
            state.open.edit(|document| elicitation::switch_way(document, &subject.read_value()));
            asking.go(interview.with_untracked(Interview::first_unanswered));
        };
        (count <= Interview::MOST_IN_PAIRS).then(|| view! { <button class="link" on:click=switch>{offer}</button> })
    };
    view! {
        <section class="interview" aria-label="Questions" on:keydown=browser::on_escape(move || asking.close())>
            <header>
                <button disabled=move || step.get() == 0 on:click=move |_| asking.go(step.get_untracked() - 1)>
                    "Back"
                </button>
                <progress aria-label="Questions answered" max=move || total().max(1) value=step />
                <span>
                    {move || if step.get() < total() {
                        format!("{} of {}", step.get() + 1, total())
                    } else {
                        "Done".into()
                    }}
                </span>
                <IconButton icon=Icon::Close label="Close the questions" on_click=move |_| asking.close() />
            </header>
            {round_picker(asking)}
            {move || if step.get() < total() {
                question(asking, step.get())
            } else {
                weights().map(|found| result(asking, found)).into_any()
            }}
            {move || weights().map(|found| bars(&found))}
            <div class="actions">{other_way}</div>
        </section>
    }
}

/// In a model with categories, weights are set among siblings, one set at a time.
fn round_picker(Asking { state, subject, .. }: Asking) -> Option<impl IntoView> {
    let rounds = state.open.peek(elicitation::rounds);
    let chosen =
        rounds.iter().position(|round| *round == *subject.read_value()).filter(|_| rounds != [Subject::Weights])?;
    let choice = |(at, round): (usize, &Subject)| match round {
        Subject::WeightsIn(category) => (at.to_string(), format!("Within {category}")),
        _ => (at.to_string(), "At the top".into()),
    };
    let choices: Vec<_> = rounds.iter().enumerate().map(choice).collect();
    let on_change = Callback::new(move |at: String| {
        state.asking.set(at.parse().ok().and_then(|at: usize| rounds.get(at).cloned()))
    });
    Some(view! { <Select label="Weights to set" choices value=chosen.to_string() on_change /> })
}

fn question(asking: Asking, step: usize) -> AnyView {
    let (subject, interview) = (asking.subject.get_value(), asking.interview.get());
    let (asked, answers) = asking.state.open.peek(|document| questions::question(document, &subject, &interview, step));
    let button = |Answer { words, is_chosen, give }: Answer| {
        // On a phone each answer must fit on a line, and the question already names the other side.
        let from = words.rfind(" than ").unwrap_or(words.len());
        let to = words.rfind(" (").filter(|to| *to > from).unwrap_or(from);
        let [own, other, strength] = [&words[..from], &words[from..to], &words[to..]].map(String::from);
        view! {
            <button aria-pressed=is_chosen.to_string() on:click=move |_| asking.answer(&give)>
                <span>{own}<span class="wide-only">{other}</span>{strength}</span>
            </button>
        }
    };
    view! { <h3 tabindex="-1">{asked}</h3><div class="answers">{answers.into_iter().map(button).collect_view()}</div> }
        .into_any()
}

fn result(asking: Asking, weights: Weights) -> AnyView {
    let (subject, interview, open) = (asking.subject.get_value(), asking.interview.get(), asking.state.open);
    let fit = match &weights.fit {
        Fit::Pairs(fit) => {
            let ratio = fit.ratio.fixed(2);
            match fit.worst.filter(|_| !fit.is_acceptable()) {
                None if !fit.is_acceptable() => view! {
                    <p class="callout">{fit.described(&interview.names)}</p>
                }
                .into_any(),
                None => view! {
                    <p>"Your answers agree with each other (consistency ratio " {ratio} "; up to 0.10 is usual)."</p>
                }
                .into_any(),
                Some(worst) => {
                    let [said, implied] = [worst.ratio, worst.suggested]
                        .map(|ratio| questions::judgment(&subject, &interview, [worst.a, worst.b], ratio));
                    let accept = move |_| {
                        asking.answer(|interview| interview.set_ratio(worst.index, [worst.a, worst.b], worst.suggested))
                    };
                    view! {
                        <div class="callout" role="alert">
                            <p><strong>"Your answers disagree (consistency ratio " {ratio} ", over 0.10). "</strong>
                                {format!("You said “{said}”. Your other answers suggest “{implied}”. Nothing has been \
                                    changed.")}
                            </p>
                            <div class="actions">
                                <button on:click=accept>"Take the suggestion"</button>
                                <button on:click=move |_| asking.go(worst.index)>"Answer it again"</button>
                            </div>
                        </div>
                    }
                    .into_any()
                }
            }
        }
        _ => ().into_any(),
    };
    let said = |(step, words): (usize, String)| {
        view! {
            <li><button class="link" on:click=move |_| asking.go(step)>{words}</button></li>
        }
    };
    let answers = questions::answers_given(&subject, &interview).into_iter().enumerate().map(said).collect_view();
    let noun = if subject.is_weights() { "weights" } else { "scores" };
    let basis = if interview.is_by_order {
        "Your answers (rank-order centroids)"
    } else {
        "Your answers (AHP, by eigenvector)"
    };
    let loss = open.with(|document| elicitation::what_would_go(document, &subject));
    let adopt = move |_| {
        open.try_edit(|document| elicitation::adopt(document, &subject, &weights));
        let mut rest = open.peek(elicitation::rounds).into_iter().skip_while(|round| *round != subject);
        match rest.nth(1) {
            Some(next) => asking.state.asking.set(Some(next)),
            None => asking.close(),
        }
    };
    view! {
        <h3 tabindex="-1">"The " {noun} " from your answers"</h3>
        {fit}
        <details><summary>{basis}</summary><ol>{answers}</ol></details>
        {loss.map(|loss| view! { <p class="callout">{loss}</p> })}
        <div class="actions"><button class="primary" on:click=adopt>"Use these " {noun}</button></div>
    }
    .into_any()
}

fn bars(weights: &Weights) -> AnyView {
    let bar = |(name, share): (&String, &Number)| {
        view! {
            <li>
                <span>{name.clone()}</span>
                <span class="bar" style=("--at", share.reported().to_string()) />
                <span>{share.percent(0)}</span>
            </li>
        }
    };
    view! {
        <ul class="bars" aria-label="So far">{weights.names.iter().zip(&weights.shares).map(bar).collect_view()}</ul>
    }
    .into_any()
}
