//! Reads SVG. It comes from strangers and cannot be interrupted while it is drawn, so its work is bounded first.

use resvg::usvg::{self, roxmltree};

use super::flaw::Flaw;

const MOST_ELEMENTS: usize = 20_000;
const DEEPEST: u32 = 32;
const MOST_FILTER_STEPS: usize = 32;
/// A filter goes over all the pixels several times, so each use counts as this many elements.
const FILTER_WEIGHT: usize = 200;
/// The others take time that grows with a radius or a count of their own.
const FILTER_STEPS: [&str; 14] = [
    "feBlend",
    "feColorMatrix",
    "feComponentTransfer",
    "feComposite",
    "feDropShadow",
    "feFlood",
    "feFuncA",
    "feFuncB",
    "feFuncG",
    "feFuncR",
    "feGaussianBlur",
    "feMerge",
    "feMergeNode",
    "feOffset",
];

fn too_intricate() -> Flaw {
    let limits = "20,000 elements, counting each reuse, or nests them over 32 deep";
    format!("this SVG draws more than the limit of {limits}; simplify it, or export it as a PNG").into()
}

pub fn parse(text: &str) -> Result<usvg::Tree, Flaw> {
    let unreadable = |error: &dyn std::fmt::Display| format!("this is not an SVG that can be read: {error}");
    // The spaces between elements are nodes too.
    let limits =
        roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: 4 * MOST_ELEMENTS as u32, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(text, limits).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => too_intricate(),
        error => Flaw { message: unreadable(&error), line: error.pos().row },
    })?;
    check_filters(&document)?;
    // No other file may be pulled in.
    let image_href =
        usvg::ImageHrefResolver { resolve_data: Box::new(|_, _, _, _| None), resolve_string: Box::new(|_, _, _| None) };
    let options = usvg::Options { max_depth: DEEPEST, ..Default::default() };
    let tree =
        usvg::Tree::from_xmltree(&document, &options, &usvg::Resolvers { image_href }).map_err(
            |error| match error {
                usvg::Error::ElementsLimitReached | usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached) => {
                    too_intricate()
                }
                error => unreadable(&error).into(),
            },
        )?;
    let mut elements = 0;
    count(tree.root(), 0, &mut elements);
    if elements > MOST_ELEMENTS { Err(too_intricate()) } else { Ok(tree) }
}

fn check_filters(document: &roxmltree::Document) -> Result<(), Flaw> {
    let steps = document.descendants().filter(|node| node.tag_name().name().starts_with("fe"));
    for (index, step) in steps.enumerate() {
        let name = step.tag_name().name();
        let fault = if !FILTER_STEPS.contains(&name) {
            format!("the filter `{name}` is too slow to draw during play")
        } else if index >= MOST_FILTER_STEPS {
            format!("this SVG's filters have more than the limit of {MOST_FILTER_STEPS} steps")
        } else {
            continue;
        };
        let line = document.text_pos_at(step.range().start).row;
        return Err(Flaw { message: format!("{fault}; take it out, or export the image as a PNG"), line });
    }
    Ok(())
}

/// Counts what would be drawn, masks and patterns included, until it is too much.
fn count(group: &usvg::Group, depth: u32, elements: &mut usize) {
    *elements += if depth > 2 * DEEPEST { MOST_ELEMENTS } else { group.filters().len() * FILTER_WEIGHT };
    for node in group.children() {
        *elements += 1;
        if *elements > MOST_ELEMENTS {
            return;
        }
        node.subroots(|root| count(root, depth + 1, elements));
        if let usvg::Node::Group(inner) = node {
            count(inner, depth + 1, elements);
        }
    }
}
