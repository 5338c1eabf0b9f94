//! Addresses of values, and the references between entries.

use std::fmt;

use crate::check::SOUND_KINDS;
use crate::{Content, Node, Place, Shape, Type, Value};

/// Names one value in the content.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address {
    /// The kind.
    pub kind: String,
    /// The entry; empty for a `Single` kind.
    pub id: String,
    /// Fields, map keys and list items' numbers from 1.
    pub path: Vec<String>,
}

impl Address {
    /// A whole entry.
    pub fn new(kind: &str, id: &str) -> Self {
        Self { kind: kind.into(), id: id.into(), path: Vec::new() }
    }

    /// One step further in.
    pub fn join(&self, step: impl ToString) -> Self {
        let mut inner = self.clone();
        inner.path.push(step.to_string());
        inner
    }

    /// The entry that holds the value.
    pub fn entry(&self) -> Self {
        Self::new(&self.kind, &self.id)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.kind)?;
        [&self.id].into_iter().filter(|id| !id.is_empty()).chain(&self.path).try_for_each(|step| write!(f, "/{step}"))
    }
}

/// A value that names another entry.
#[derive(Clone, Debug)]
pub struct Link {
    /// The value.
    pub from: Address,
    /// Where it is written.
    pub place: Place,
    /// Whether the name is the value's key in a map.
    pub is_key: bool,
    /// The kind of the entry that it names.
    pub kind: String,
    /// That entry's id.
    pub id: String,
}

impl Content {
    /// The entry of this kind and id.
    pub fn entry(&self, kind: &str, id: &str) -> Option<&Node> {
        self.kinds.get(kind)?.get(id)
    }

    /// The value at an address.
    pub fn get(&self, at: &Address) -> Option<&Node> {
        self.entry(&at.kind, &at.id)?.at(&at.path)
    }

    /// Calls `visit` for a value and for each value inside it, outermost first.
    pub fn walk<'a>(&'a self, at: &Address, visit: &mut impl FnMut(&Address, &'a Node, &'a Type)) {
        let root = self.entry(&at.kind, &at.id).zip(self.schema.kinds.get(&at.kind).map(|kind| &kind.of));
        let step = |(node, of): (&'a Node, _), key: &String| node.at([key]).zip(self.schema.child_type(of, node, key));
        if let Some((node, of)) = root.and_then(|root| at.path.iter().try_fold(root, step)) {
            self.walk_from(&mut at.clone(), node, of, visit);
        }
    }

    fn walk_from<'a>(
        &'a self,
        at: &mut Address,
        node: &'a Node,
        of: &'a Type,
        visit: &mut impl FnMut(&Address, &'a Node, &'a Type),
    ) {
        visit(at, node, of);
        let items = node.items().iter().zip(1..).map(|(item, number)| (format!("{number}"), item));
        for (key, child) in items.chain(node.fields().iter().map(|(key, child)| (key.clone(), child))) {
            if let Some(of) = self.schema.child_type(of, node, &key) {
                at.path.push(key);
                self.walk_from(at, child, of, visit);
                at.path.pop();
            }
        }
    }

    /// Every entry's address, kind by kind.
    pub fn addresses(&self) -> impl Iterator<Item = Address> {
        self.kinds.iter().flat_map(|(name, kind)| kind.ids().map(|id| Address::new(name, id)))
    }

    /// Every reference from one entry to another.
    pub fn links(&self) -> Vec<Link> {
        let mut links = Vec::new();
        let mut add = |from: Address, node: &Node, of: &Type, id: &str, is_key: bool| {
            let kind = match self.schema.shape(of) {
                Shape::Ref(kind) => Some(kind.as_str()),
                Shape::Sound => SOUND_KINDS.into_iter().find(|kind| self.entry(kind, id).is_some()),
                _ => None,
            };
            links.extend(kind.map(|kind| Link {
                from,
                place: node.place.clone(),
                is_key,
                kind: kind.into(),
                id: id.into(),
            }));
        };
        for entry in self.addresses() {
            self.walk(&entry, &mut |at, node, of| match (&node.value, self.schema.shape(of)) {
                (Value::Text(id), Shape::Ref(_) | Shape::Sound) => add(at.clone(), node, of, id, false),
                (Value::Record(pairs), Shape::Map { key, .. }) => {
                    pairs.iter().for_each(|(id, value)| add(at.join(id), value, key, id, true));
                }
                _ => {}
            });
        }
        links
    }
}
