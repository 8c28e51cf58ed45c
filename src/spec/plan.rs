//! `Plan for UC-3:` overrides the planning fields of an item that is written elsewhere.
//!
//! The planned item's spans go on into its plan, as if the two texts stood one after the other. So
//! whatever reads a release or a status need not know where it is written.

use std::sync::Arc;

use super::{Block, Content, Planning, Stated};
use crate::text::Span;

impl Block {
    /// This item with another plan, or with none.
    pub fn planned(&self, plan: Option<&Arc<Self>>) -> Self {
        let mut item = Self::parse(&self.tree.text, self.language);
        (item.is_from_document, item.plan) = (self.is_from_document, plan.cloned());
        let Some(Content::Plan(plan)) = plan.map(|plan| &plan.content) else { return item };
        let start = item.plan_start();
        match &mut item.content {
            Content::UseCase(use_case) => {
                use_case.share = plan.share.or(use_case.share);
                use_case.size = plan.size.or(use_case.size);
                use_case.transactions = plan.transactions.or(use_case.transactions);
                use_case.planning.follow(&plan.planning, start);
            }
            Content::Work(work) => work.planning.follow(&plan.planning, start),
            _ => {}
        }
        item
    }

    /// Where a span of this item lies in its plan, if it does.
    pub fn in_plan(&self, span: Span) -> Option<Span> {
        let start = self.plan_start();
        (self.plan.is_some() && span.start >= start)
            .then(|| Span { start: span.start - start, end: span.end - start })
    }

    pub fn plan_text(&self) -> Option<&str> {
        self.plan.as_ref().map(|plan| &*plan.tree.text)
    }

    fn plan_start(&self) -> u32 {
        self.tree.text.len() as u32 + 1
    }
}

impl Planning {
    /// Tags and `Allow` add to the item's own. The other fields replace them.
    fn follow(&mut self, plan: &Self, start: u32) {
        fn moved<T>(stated: Option<Stated<T>>, start: u32) -> Option<Stated<T>> {
            stated.map(|Stated { value, span }| Stated { value, span: span.shifted(start) })
        }
        if let Some(release) = plan.release {
            (self.release, self.release_key) = (Some(release.shifted(start)), plan.release_key);
        }
        if let Some(priority) = plan.priority {
            (self.priority, self.is_wont_have) = (Some(priority.shifted(start)), plan.is_wont_have);
        }
        self.status = moved(plan.status, start).or(self.status);
        self.actual = moved(plan.actual, start).or(self.actual);
        self.tags.extend(plan.tags.iter().map(|tag| tag.shifted(start)));
        self.allow.extend(plan.allow.iter().map(|rule| rule.shifted(start)));
    }
}
