//! The work that is too slow or too heavy for the page: large models, long analyses, files and agents' calls.
//!
//! It says when it is ready. Then each `message::Request` gets one reply.

mod app_file;
#[path = "../../clock.rs"]
mod clock;
mod in_process;
#[path = "../../worker/message.rs"]
mod message;
mod tables;
mod tools;
mod watch;

use serde_json::value::RawValue;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};
use weighpoint::unstable::base::error::{Error, Result};
use weighpoint::unstable::base::notes::Notes;
use weighpoint::unstable::base::work::Work;
use weighpoint::unstable::document::Document;
use weighpoint::unstable::export::export;
use weighpoint::unstable::import::{Hints, Imported, Source, file};
use weighpoint::unstable::journal::markdown;
use weighpoint::unstable::view::Desk;

use message::{
    AppFile, Ask, Call, Decode, Export, Foresee, ListTools, Noted, Read, Refuse, Request, Survey, WriteRecord,
};
use tools::Tools;
use watch::Watch;

#[derive(Default)]
struct State {
    tools: Tools,
    desk: Desk,
}

impl State {
    fn reply(&mut self, name: &str, request: &str, work: Work) -> String {
        match name {
            ListTools::NAME => serve(request, |ListTools| Ok(tools::list())),
            Call::NAME => serve(request, |call| Ok(self.tools.call(call))),
            Refuse::NAME => serve(request, |refusal| Ok(tools::refuse(refusal))),
            Decode::NAME => serve(request, |Decode { base64, hints }| {
                noted(|notes| file::open(file::from_base64(&base64)?, &Hints::read(&hints)?, notes))
            }),
            Export::NAME => serve(request, |Export { document, format, edition }| {
                noted(|notes| Ok(file::to_base64(&export(&Document::parse(&document)?, format, edition, notes)?)))
            }),
            AppFile::NAME => serve(request, app_file::write),
            WriteRecord::NAME => serve(request, |WriteRecord { decision, address }| {
                let decision = serde_json::from_str(&decision).map_err(Error::internal)?;
                markdown::record(None, Some(&decision), None, address.as_str())
            }),
            Read::NAME => serve(request, read),
            Survey::NAME => serve(request, |Survey(intake)| intake.survey()),
            Foresee::NAME => serve(request, |Foresee(intake)| intake.preview(work)),
            Ask::NAME => serve(request, |ask| self.answer(ask, work)),
            _ => String::new(),
        }
    }

    fn answer(&mut self, Ask { revision, document, shown, question }: Ask, work: Work) -> Result<Box<RawValue>> {
        if let Some(text) = document.filter(|_| self.desk.document(revision).is_none()) {
            // A revision that is on the screen was solved there, so it is the question that takes long.
            let solving = if shown == Some(revision) { work.stage(0, 0) } else { work };
            self.desk.solve(revision, Document::parse(&text)?, shown, solving, Document::solve)?;
        }
        question.answer(&self.desk, revision, work)
    }
}

fn serve<R: Request>(request: &str, answer: impl FnOnce(R) -> Result<R::Reply>) -> String {
    let reply = serde_json::from_str(request).map_err(Error::internal).and_then(answer);
    serde_json::to_string(&reply).unwrap_or_default()
}

fn noted<T>(make: impl FnOnce(&mut Notes) -> Result<T>) -> Result<Noted<T>> {
    let mut notes = Notes::default();
    Ok((make(&mut notes)?, notes.to_vec()))
}

fn read(Read(intake): Read) -> Result<Noted<(String, Source)>> {
    let Imported { mut document, notes, source, .. } = intake.read()?;
    document.tidy();
    Ok(((document.to_json(), source), notes.to_vec()))
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn post(message: impl Into<JsValue>) {
    // Posting text or a number to the page cannot fail.
    let _ = scope().post_message(&message.into());
}

fn main() {
    tables::lend();
    if !js_sys::global().is_instance_of::<DedicatedWorkerGlobalScope>() {
        return;
    }
    let mut state = State::default();
    let on_message = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let parts = js_sys::Array::from(&event.data());
        let [name, request, address] = [0, 1, 2].map(|index| parts.get(index).as_string().unwrap_or_default());
        let watch = Watch::new(address);
        post(state.reply(&name, &request, Work::LIVE.watched(&|done| watch.tell(done), &|| watch.is_cancelled())));
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    post("ready");
}
