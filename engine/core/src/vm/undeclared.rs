//! Finds the names that a `.luau` file uses and never declares. Running it would find one only on reaching its line.

use std::collections::BTreeSet;

use full_moon::ast::{self, Prefix, Var};
use full_moon::tokenizer::TokenReference;
use full_moon::visitors::Visitor;
use trellis_content::{Diagnostic, Package, Sources};

use super::globals::is_global;
use super::rewrite::with_tree;

/// Scopes are not followed, so a name that is declared anywhere in the file passes.
#[derive(Default)]
struct Names {
    declared: BTreeSet<String>,
    used: Vec<(u32, String)>,
    /// How many type functions are open. Only the type checker runs those, with globals of its own.
    type_functions: usize,
}

impl Names {
    fn declare<'a>(&mut self, names: impl IntoIterator<Item = &'a TokenReference>) {
        self.declared.extend(names.into_iter().map(|name| name.token().to_string()));
    }

    fn note_use(&mut self, name: &TokenReference) {
        if self.type_functions == 0 {
            self.used.push((name.token().start_position().line() as u32, name.token().to_string()));
        }
    }
}

impl Visitor for Names {
    fn visit_local_assignment(&mut self, assignment: &ast::LocalAssignment) {
        self.declare(assignment.names());
    }

    fn visit_local_function(&mut self, function: &ast::LocalFunction) {
        self.declare([function.name()]);
    }

    fn visit_generic_for(&mut self, walk: &ast::GenericFor) {
        self.declare(walk.names());
    }

    fn visit_numeric_for(&mut self, walk: &ast::NumericFor) {
        self.declare([walk.index_variable()]);
    }

    fn visit_parameter(&mut self, parameter: &ast::Parameter) {
        if let ast::Parameter::Name(name) = parameter {
            self.declare([name]);
        }
    }

    fn visit_type_function(&mut self, _: &ast::luau::TypeFunction) {
        self.type_functions += 1;
    }

    fn visit_type_function_end(&mut self, _: &ast::luau::TypeFunction) {
        self.type_functions -= 1;
    }

    fn visit_var(&mut self, variable: &Var) {
        if let Var::Name(name) = variable {
            self.note_use(name);
        }
    }

    fn visit_prefix(&mut self, prefix: &Prefix) {
        if let Prefix::Name(name) = prefix {
            self.note_use(name);
        }
    }
}

/// An error for each use of an undeclared name in a package's scripts. A script that does not parse is left to loading.
pub fn undeclared_names(sources: &Sources, package: &Package) -> Vec<Diagnostic> {
    let mut faults = Vec::new();
    for (_, file) in package.under("scripts/").filter(|(key, _)| key.ends_with(".luau")) {
        let (source, mut names) = (file.text().unwrap_or_default(), Names::default());
        // Luau goes first, since it bounds how deeply a script nests.
        if mlua::chunk::Compiler::new().compile(source).is_ok() {
            with_tree(source, |tree| names.visit_ast(tree)).ok();
        }
        let is_known = |name: &str| name == "self" || names.declared.contains(name) || is_global(name);
        for (line, name) in names.used.iter().filter(|(_, name)| !is_known(name)).take(20) {
            let near = trellis_content::nearest(name, names.declared.iter().map(String::as_str));
            let help = near.map_or("declare it with `local`".to_owned(), |near| format!("did you mean `{near}`?"));
            let fault = Diagnostic::error(format!("`{name}` is not declared")).help(help);
            faults.extend(sources.place(&file.path, *line).map(|place| fault.at(place).shown_in(sources)));
        }
    }
    faults
}
