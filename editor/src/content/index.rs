//! What is worked out once for each version of the content.

use std::collections::HashMap;

use trellis_content::{Address, Content, Link, Shape};

#[derive(Default)]
pub struct Index {
    version: Option<u64>,
    pub links: Vec<Link>,
    entries: HashMap<Address, Summary>,
    /// What is typed in the search box.
    pub search: String,
}

#[derive(Default)]
struct Summary {
    /// The kind, the id and every text and field name, in lower case.
    words: String,
    art: Option<String>,
    has_cells: bool,
}

impl Index {
    pub fn follow(&mut self, content: &Content, version: u64) {
        if self.version.replace(version) == Some(version) {
            return;
        }
        let summarise = |entry: Address| {
            let mut summary = Summary { words: entry.to_string(), ..Summary::default() };
            content.walk(&entry, &mut |at, node, of| {
                let field = at.path.last().filter(|_| !node.defaulted).map(String::as_str);
                field.into_iter().chain(node.as_str()).for_each(|word| summary.words.extend(["\n", word]));
                match content.schema.shape(of) {
                    Shape::Art if at.path.len() <= 1 && summary.art.is_none() => {
                        summary.art = node.as_str().map(Into::into)
                    }
                    Shape::Cell { .. } => summary.has_cells = true,
                    Shape::List { of, .. } => {
                        summary.has_cells |= matches!(content.schema.shape(of), Shape::Cell { .. })
                    }
                    _ => {}
                }
            });
            (entry, Summary { words: summary.words.to_lowercase(), ..summary })
        };
        (self.links, self.entries) = (content.links(), content.addresses().map(summarise).collect());
    }

    /// The entries of a kind that hold every word searched for.
    pub fn found(&self, content: &Content, kind: &str) -> Vec<Address> {
        let search = self.search.to_lowercase();
        let matches = |at: &Address| {
            search.split_whitespace().all(|word| self.entries.get(at).is_some_and(|entry| entry.words.contains(word)))
        };
        let ids = content.kinds.get(kind).into_iter().flat_map(|kind| kind.ids());
        ids.map(|id| Address::new(kind, id)).filter(matches).collect()
    }

    /// The entry's own picture, if one of its fields is `Art`.
    pub fn art(&self, entry: &Address) -> Option<&str> {
        self.entries.get(entry)?.art.as_deref()
    }

    pub fn has_cells(&self, entry: &Address) -> bool {
        self.entries.get(entry).is_some_and(|summary| summary.has_cells)
    }
}
