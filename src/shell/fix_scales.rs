//! Fix the scales: a fixed scale is proposed for each criterion that wants one, to edit and then apply.

use leptos::prelude::*;
use weighpoint::unstable::base::error::Error;
use weighpoint::unstable::kinds::matrix::edit::scales::{self, Proposal};

use super::Open;
use crate::browser;
use crate::widgets::{Entry, Field};

#[derive(Clone, Copy)]
pub struct ScaleFixing {
    open: Open,
    /// There while the dialog is.
    proposed: RwSignal<Option<Vec<Proposal>>>,
}

impl ScaleFixing {
    /// For all the views of the screen that is being made.
    pub fn provide(open: Open) -> Self {
        let fixing = Self { open, proposed: RwSignal::new(None) };
        provide_context(fixing);
        fixing
    }

    /// `cause` is the error that asks for fixed scales, if one does.
    pub fn button(cause: Option<Error>) -> Option<AnyView> {
        let Self { open, proposed } = use_context()?;
        let propose = move |_| proposed.set(Some(open.peek(|document| scales::proposals(document, cause.as_ref()))));
        Some(
            view! { <button class="cure" aria-haspopup="dialog" on:click=propose>"Fix the scales"</button> }.into_any(),
        )
    }

    /// The button, if fixed scales would mend this error.
    pub fn offer(error: &Error) -> Option<AnyView> {
        let fixing: Self = use_context()?;
        fixing.open.peek(|document| scales::would_mend(document, error)).then(|| Self::button(Some(error.clone())))?
    }

    pub fn dialog(self) -> impl IntoView {
        move || self.proposed.get().map(|proposals| untrack(|| self.form(proposals)))
    }

    fn form(self, proposals: Vec<Proposal>) -> AnyView {
        let dialog = NodeRef::<leptos::html::Dialog>::new();
        Effect::new(move || _ = dialog.get().map(|dialog| dialog.show_modal()));
        let close = move || dialog.get_untracked().into_iter().for_each(|dialog| dialog.close());
        let (edited, fault) = (StoredValue::new(proposals.clone()), RwSignal::new(None::<String>));
        let field = |(index, Proposal { criterion, scale, basis }): (usize, Proposal)| {
            let entry =
                Entry { text: scale, placeholder: "Leave as it is".into(), remark: Some(basis), ..Entry::default() };
            let on_input = Callback::new(move |text| edited.write_value()[index].scale = text);
            view! { <Field label=format!("Scale of {criterion}") entry on_input /> }
        };
        let apply = move |event: web_sys::SubmitEvent| {
            event.prevent_default();
            let mut changed = self.open.peek(Clone::clone);
            match scales::apply(&mut changed, &edited.read_value(), self.open.decimal_mark) {
                Ok(()) => {
                    close();
                    self.open.edit(|document| *document = changed);
                    browser::focus("section.verdict");
                }
                Err(error) => fault.set(Some(error.to_string())),
            }
        };
        view! {
            <dialog class="fix-scales" aria-label="Fix the scales" node_ref=dialog on:close=move |_| self.proposed.set(None)>
                <form on:submit=apply>
                    <h2>"Fix the scales"</h2>
                    <p class="quiet">
                        "Each runs from the worst score to the best that you would consider. Then no option changes \
                         what another scores, and a small difference stays small. A weight is the worth of that whole \
                         range, so look at the weights afterwards."
                    </p>
                    <div class="fields">{proposals.into_iter().enumerate().map(field).collect_view()}</div>
                    {move || fault.get().map(|fault| view! { <p class="callout invalid" role="alert">{fault}</p> })}
                    <div class="actions">
                        <button class="primary" type="submit">"Use these scales"</button>
                        <button type="button" on:click=move |_| close()>"Cancel"</button>
                    </div>
                </form>
            </dialog>
        }
        .into_any()
    }
}
