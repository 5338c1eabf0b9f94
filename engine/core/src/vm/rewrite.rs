//! Adds two checks to a rule's source before it is compiled. Text is only ever inserted within a line, so errors keep
//! their lines.
//!
//! A loop gets a fixed order: `for k, v in t do` becomes `for k, v in ITERATE(t) do`. `iteration` does the rest.
//!
//! A local that a closure assigns is state if it outlives the step that made it, and that is so exactly when it was
//! made while constants were being built. So the function that declares it begins with `local born = BUILD()`, which is
//! nil at any other time, and each assignment from a closure is preceded by `if born then ASSIGN(born, "name") end`.

use std::collections::BTreeSet;

use full_moon::ast::{self, Expression, Prefix, Stmt, Var};
use full_moon::node::Node;
use full_moon::tokenizer::TokenReference;
use full_moon::visitors::Visitor;

pub(super) const ITERATE: &str = "__trellis_iterate";
pub(super) const BUILD: &str = "__trellis_build";
pub(super) const ASSIGN: &str = "__trellis_assign";

/// The parser recurses once for each level of nesting, of which Luau allows a thousand.
const PARSER_STACK: usize = 256 << 20;

#[derive(Default)]
struct Rewriter {
    guards_locals: bool,
    /// For each open function, where its first statement begins. That place also names the function.
    functions: Vec<usize>,
    /// The locals in each open scope, with the function that declares them.
    scopes: Vec<Vec<(String, usize)>>,
    /// The functions that need to note when they were called.
    declarers: BTreeSet<usize>,
    insertions: Vec<(usize, String)>,
}

fn start_of(node: impl Node) -> usize {
    node.tokens().map(|token| token.token().start_position().bytes()).min().unwrap_or_default()
}

fn variable_name(target: &Var) -> Option<&TokenReference> {
    if let Var::Name(name) = target { Some(name) } else { None }
}

fn parameter_name(parameter: &ast::Parameter) -> Option<&TokenReference> {
    if let ast::Parameter::Name(name) = parameter { Some(name) } else { None }
}

fn is_ipairs(expression: &Expression) -> bool {
    let Expression::FunctionCall(call) = expression else { return false };
    call.suffixes().count() == 1 && matches!(call.prefix(), Prefix::Name(name) if name.token().to_string() == "ipairs")
}

impl Rewriter {
    fn open_function(&mut self, body: &ast::Block) {
        self.functions.push(body.stmts().next().map_or_else(|| start_of(body.last_stmt()), start_of));
    }

    fn declare<'a>(&mut self, names: impl IntoIterator<Item = &'a TokenReference>) {
        if let (Some(scope), Some(function)) = (self.scopes.last_mut(), self.functions.last()) {
            scope.extend(names.into_iter().map(|name| (name.token().to_string(), *function)));
        }
    }

    fn open_scope<'a>(&mut self, names: impl IntoIterator<Item = &'a TokenReference>) {
        self.scopes.push(Vec::new());
        self.declare(names);
    }

    fn guard(&mut self, statement: &Stmt, name: &TokenReference) {
        let name = name.token().to_string();
        let declared = self.scopes.iter().flatten().rfind(|(own, _)| *own == name).map(|(_, function)| *function);
        if let Some(function) = declared.filter(|function| self.functions.last() != Some(function)) {
            self.declarers.insert(function);
            let born = format!("__trellis_born_{function}");
            self.insertions.push((start_of(statement), format!(" if {born} then {ASSIGN}({born}, \"{name}\") end ")));
        }
    }
}

impl Visitor for Rewriter {
    fn visit_stmt(&mut self, statement: &Stmt) {
        let assigned: Vec<&TokenReference> = match statement {
            _ if !self.guards_locals => return,
            Stmt::Assignment(assignment) => assignment.variables().iter().filter_map(variable_name).collect(),
            Stmt::CompoundAssignment(assignment) => variable_name(assignment.lhs()).into_iter().collect(),
            Stmt::FunctionDeclaration(function) if function.name().tokens().count() == 1 => {
                function.name().names().iter().collect()
            }
            _ => return,
        };
        assigned.into_iter().for_each(|name| self.guard(statement, name));
    }

    fn visit_generic_for(&mut self, walk: &ast::GenericFor) {
        if !walk.expressions().iter().next().is_some_and(is_ipairs) {
            self.insertions.push((walk.in_token().token().end_position().bytes(), format!(" {ITERATE}(")));
            self.insertions.push((walk.do_token().token().start_position().bytes(), ") ".to_owned()));
        }
        self.open_scope(walk.names());
    }

    fn visit_generic_for_end(&mut self, _: &ast::GenericFor) {
        self.scopes.pop();
    }

    fn visit_numeric_for(&mut self, walk: &ast::NumericFor) {
        self.open_scope([walk.index_variable()]);
    }

    fn visit_numeric_for_end(&mut self, _: &ast::NumericFor) {
        self.scopes.pop();
    }

    fn visit_function_body(&mut self, body: &ast::FunctionBody) {
        self.open_function(body.block());
        self.open_scope(body.parameters().iter().filter_map(parameter_name));
    }

    fn visit_function_body_end(&mut self, _: &ast::FunctionBody) {
        self.scopes.pop();
        self.functions.pop();
    }

    fn visit_block(&mut self, _: &ast::Block) {
        self.scopes.push(Vec::new());
    }

    fn visit_block_end(&mut self, _: &ast::Block) {
        self.scopes.pop();
    }

    fn visit_local_function(&mut self, function: &ast::LocalFunction) {
        self.declare([function.name()]);
    }

    fn visit_local_assignment_end(&mut self, assignment: &ast::LocalAssignment) {
        self.declare(assignment.names());
    }
}

/// Parses source that Luau accepts, and has `visit` look at it. An error starts with its line.
pub(super) fn with_tree(source: &str, visit: impl FnOnce(&ast::Ast)) -> Result<(), String> {
    crate::platform::with_stack(PARSER_STACK, || {
        let tree = full_moon::parse_fallible(source, full_moon::LuaVersion::luau()).into_result();
        tree.map(|tree| visit(&tree)).map_err(|errors| {
            let (line, why) = (errors[0].range().0.line(), errors[0].error_message());
            format!("{line}: rules cannot be written in this form ({why}); write the line another way")
        })
    })
}

/// The source with its checks added, or `None` if it needs none. It must be source that Luau accepts. An error starts
/// with its line.
pub(super) fn rewrite(source: &str, guards_locals: bool) -> Result<Option<String>, String> {
    let mut rewriter = Rewriter { guards_locals, ..Rewriter::default() };
    with_tree(source, |tree| {
        rewriter.open_function(tree.nodes());
        rewriter.visit_ast(tree);
    })?;
    let note = |function: &usize| (*function, format!(" local __trellis_born_{function} = {BUILD}(); "));
    let mut insertions: Vec<_> = rewriter.declarers.iter().map(note).chain(rewriter.insertions).collect();
    insertions.sort_by_key(|(at, _)| *at);
    let (mut text, mut copied) = (String::new(), 0);
    for (at, insertion) in &insertions {
        text.extend([&source[copied..*at], insertion]);
        copied = *at;
    }
    Ok((!insertions.is_empty()).then(|| text + &source[copied..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rewritten(source: &str) -> String {
        let text = rewrite(source, true).unwrap().unwrap_or_default();
        mlua::chunk::Compiler::new().compile(&text).unwrap();
        assert!(text.is_empty() || text.lines().count() == source.lines().count());
        text
    }

    #[test]
    fn loops_are_wrapped_wherever_they_stand() {
        let source = "local a = nil -- né\nprint(`{(function() for k in a --x\ndo end end)()}`)";
        assert!(rewritten(source).contains("for k in __trellis_iterate( a --x\n) do"));
        assert_eq!(rewritten("for _, item in ipairs({}) do end for index = 1, 2 do end"), "");
    }

    #[test]
    fn only_a_local_of_an_outer_function_is_guarded() {
        assert_eq!(rewritten("local n = 0 n += 1 local function f(n) n = 2 end for n = 1, 2 do n = 3 end"), "");
        assert_eq!(rewritten("local n local function f() local n = 1 n = 2 end"), "");
        for assignment in ["n = 1", "n += 1", "_G.x, n = 1, 2", "function n() end", "do local n end n = 1"] {
            let text = rewritten(&format!("--!strict\nlocal n\nreturn function()\n{assignment}\nend"));
            assert!(text.starts_with("--!strict\n") && text.contains("\"n\") end"), "{text}");
        }
        assert!(rewritten("local function counter(n) return function() n += 1 end end").contains("(n)  local"));
    }
}
