//! Reads SVG. It comes from strangers and cannot be interrupted while it is drawn, so its work is bounded first.

use std::sync::{Arc, Mutex};

use image::ImageFormat;
use resvg::usvg::{self, ImageKind, roxmltree};

use super::{bitmap::MAX_SIDE, flaw::Flaw, fonts::Faces};

const MOST_ELEMENTS: usize = 20_000;
const DEEPEST: u32 = 32;
const MOST_FILTER_STEPS: usize = 32;
/// A filter goes over all the pixels several times, so each use counts as this many elements.
const FILTER_WEIGHT: usize = 200;
/// An embedded picture is decoded at each use, and counts as one element for so many pixels.
const PIXELS_AN_ELEMENT: f32 = 4096.0;

fn too_intricate() -> Flaw {
    let limits = "20,000 elements, counting each reuse, or nests them over 32 deep";
    format!("this SVG draws more than the limit of {limits}; simplify it, or export it as a PNG").into()
}

/// The line of the first element with this name.
fn line_of(document: &roxmltree::Document, name: &str) -> u32 {
    let found = document.descendants().find(|node| node.tag_name().name() == name);
    found.map_or(1, |node| document.text_pos_at(node.range().start).row)
}

fn embedded(bytes: Arc<Vec<u8>>) -> Option<ImageKind> {
    let format = image::guess_format(&bytes).ok()?;
    let size = image::ImageReader::with_format(std::io::Cursor::new(&*bytes), format).into_dimensions();
    size.ok().filter(|(width, height)| *width.max(height) <= MAX_SIDE)?;
    match format {
        ImageFormat::Png => Some(ImageKind::PNG(bytes)),
        ImageFormat::Jpeg => Some(ImageKind::JPEG(bytes)),
        ImageFormat::Gif => Some(ImageKind::GIF(bytes)),
        ImageFormat::WebP => Some(ImageKind::WEBP(bytes)),
        _ => None,
    }
}

/// The drawing, and a warning if any of it is left out.
pub fn parse(text: &str, font: &Faces) -> Result<(usvg::Tree, Option<Flaw>), Flaw> {
    let unreadable = |error: &dyn std::fmt::Display| format!("this is not an SVG that can be read: {error}");
    // The spaces between elements are nodes too.
    let limits =
        roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: 4 * MOST_ELEMENTS as u32, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(text, limits).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => too_intricate(),
        error => Flaw { message: unreadable(&error), line: error.pos().row },
    })?;
    let letters =
        || document.descendants().filter(|node| node.is_text() && is_in_text(*node)).flat_map(|node| node.text());
    if letters().map(str::len).sum::<usize>() > MOST_ELEMENTS {
        return Err(too_intricate());
    }
    let left_out = Mutex::new(None);
    let leave_out = |why| left_out.lock().map(|mut noted| *noted = Some(why)).ok().and(None);
    let image_href = usvg::ImageHrefResolver {
        resolve_data: Box::new(|_, bytes, _, _| {
            embedded(bytes).or_else(|| leave_out("is no PNG, JPEG, WebP or GIF of at most 8192 px a side"))
        }),
        resolve_string: Box::new(|_, _, _| leave_out("links to another file; embed the picture instead")),
    };
    let options = usvg::Options { max_depth: DEEPEST, ..Default::default() };
    let tree = usvg::Tree::from_xmltree(&document, &options, &usvg::Resolvers { image_href, font });
    let tree = tree.map_err(|error| match error {
        usvg::Error::ElementsLimitReached | usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached) => {
            too_intricate()
        }
        error => unreadable(&error).into(),
    })?;
    check_filters(&tree, &document)?;
    let mut elements = 0;
    count(tree.root(), 0, &mut elements);
    let image = left_out.into_inner().ok().flatten().map(|why| Flaw {
        message: format!("an <image> is not drawn, as it {why}"),
        line: line_of(&document, "image"),
    });
    let letter = letters().flat_map(str::chars).find(|letter| !letter.is_whitespace() && !font.have(*letter));
    let letter = letter.map(|letter| Flaw {
        message: format!("no font has the letter {letter} of this text; put one that does in content/fonts/"),
        line: line_of(&document, "text"),
    });
    if elements > MOST_ELEMENTS { Err(too_intricate()) } else { Ok((tree, image.or(letter))) }
}

fn is_in_text(node: roxmltree::Node) -> bool {
    node.ancestors().any(|outer| outer.tag_name().name() == "text")
}

/// Looks only at the filters that something uses.
fn check_filters(tree: &usvg::Tree, document: &roxmltree::Document) -> Result<(), Flaw> {
    use usvg::filtra_types::Primitive;
    let refuse = |fault: String, element| {
        Err(Flaw {
            message: format!("{fault}; take it out, or export the image as a PNG"),
            line: line_of(document, element),
        })
    };
    for filter in tree.filters() {
        if filter.nodes().len() > MOST_FILTER_STEPS {
            return refuse(format!("a filter has more than the limit of {MOST_FILTER_STEPS} steps"), "filter");
        }
        for step in filter.nodes() {
            // These take time that grows with a radius or a count of their own.
            let name = match step.primitive {
                Primitive::ConvolveMatrix { .. } => "feConvolveMatrix",
                Primitive::DiffuseLighting { .. } => "feDiffuseLighting",
                Primitive::DisplacementMap { .. } => "feDisplacementMap",
                Primitive::Image { .. } => "feImage",
                Primitive::Morphology { .. } => "feMorphology",
                Primitive::SpecularLighting { .. } => "feSpecularLighting",
                Primitive::Tile { .. } => "feTile",
                Primitive::Turbulence { .. } => "feTurbulence",
                _ => continue,
            };
            return refuse(format!("the filter `{name}` is too slow to draw during play"), name);
        }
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
        match node {
            usvg::Node::Group(inner) => count(inner, depth + 1, elements),
            usvg::Node::Image(image) => {
                *elements += (image.size().width() * image.size().height() / PIXELS_AN_ELEMENT) as usize;
            }
            _ => {}
        }
    }
}
