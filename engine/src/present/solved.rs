//! The result of a document of any kind, with the sections that all kinds share.

use std::any::Any;
use std::ops::Deref;

use super::model;
use super::outline::{Block, Medium, Outline, Outlined, Section, Topic, Wish};
use super::verdict::Conclusion;
use crate::base::error::Result;
use crate::base::warning::Warning;
use crate::base::work::Work;
use crate::document::Document;

/// Made by `Document::solve`. The methods that take a document want that one.
pub struct Solved {
    pub(crate) result: Box<dyn Outlined>,
    pub(crate) notes: Vec<String>,
    pub(crate) doubts: Vec<Warning>,
}

impl Deref for Solved {
    type Target = dyn Outlined;

    fn deref(&self) -> &Self::Target {
        &*self.result
    }
}

impl Solved {
    /// The result's own, with the doubts about how its model is written.
    pub fn conclusion(&self) -> Result<Conclusion> {
        let mut conclusion = self.result.conclusion()?;
        conclusion.warnings.extend(self.doubts.iter().cloned());
        Ok(conclusion)
    }

    /// The result as its own kind has it, if that is `T`.
    pub fn as_kind<T: Outlined>(&self) -> Option<&T> {
        (&*self.result as &dyn Any).downcast_ref()
    }

    pub fn outline(&self, document: &Document, wish: &Wish, work: Work) -> Result<Outline> {
        let topics = [self.topics(), vec![Topic::Notes]].concat();
        let section = |(done, &topic): (usize, &Topic)| {
            Ok(Section { topic, blocks: self.blocks(document, topic, wish, work.part(done, topics.len()))? })
        };
        let sections = topics.iter().enumerate().map(section).collect::<Result<_>>()?;
        Ok(Outline { conclusion: self.conclusion()?, sections })
    }

    /// One section of the outline.
    pub fn blocks(&self, document: &Document, topic: Topic, wish: &Wish, work: Work) -> Result<Vec<Block>> {
        let blocks = match topic {
            Topic::Model if wish.medium == Medium::Brief => Vec::new(),
            Topic::Model => model::section(self.model(document), &document.counted()),
            Topic::Notes => self.notes(document, wish.medium),
            _ => self.section(topic, wish, work)?,
        };
        work.go_on()?;
        Ok(blocks)
    }

    fn notes(&self, document: &Document, medium: Medium) -> Vec<Block> {
        let basis = self.basis();
        match medium {
            Medium::Brief => vec![Block::List([&basis[..1], &self.notes].concat())],
            Medium::Page => Block::titled_list("Worth knowing", [&self.notes, &basis[..1]].concat()),
            Medium::Report => {
                let own = document.notes().lines().filter(|line| !line.trim().is_empty()).map(String::from);
                let fact = |(name, text): (String, String)| format!("{name}: {}", text.replace('\n', "; "));
                let written = own.chain(document.background().into_iter().map(fact)).collect();
                let method = [&basis[..], &self.notes].concat();
                [Block::titled_list("Method and assumptions", method), Block::titled_list("Notes", written)].concat()
            }
        }
    }
}
