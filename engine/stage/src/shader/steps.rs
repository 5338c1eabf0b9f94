//! Bounds the work of a shader, which nothing can interrupt once the GPU has it.
//!
//! A loop must count from one constant to another, by a constant, with a counter that nothing else can change. Each turn
//! of a loop and each call is a step.

use wgpu::naga::{
    BinaryOperator, Block, Expression, Function, Handle, Literal, LocalVariable, Module, Span, Statement,
};

/// A fault, and where in the source it is.
pub type Fault = (String, Span);

const MOST_STEPS: u64 = 2048;
/// Within this, a counter is exact as a float, and a whole one cannot wrap round.
const LARGEST_COUNTER: f32 = 1e6;
const UNBOUNDED: &str = "this loop has no fixed bound; write it as `for (var i = 0; i < 8; i++)`, with constants, and \
                         leave the counter alone inside it";

type Counter = Handle<LocalVariable>;

pub(super) fn check(module: &Module) -> Result<(), Fault> {
    // A function comes after all that it calls.
    let mut steps = Vec::new();
    for (_, function) in module.functions.iter() {
        steps.push(Walk { module, function, callees: &steps }.steps(&function.body, false)?);
    }
    Ok(())
}

struct Walk<'a> {
    module: &'a Module,
    function: &'a Function,
    callees: &'a [u64],
}

fn blocks_in(statement: &Statement) -> Vec<&Block> {
    match statement {
        Statement::Block(block) => vec![block],
        Statement::If { accept, reject, .. } => vec![accept, reject],
        Statement::Switch { cases, .. } => cases.iter().map(|case| &case.body).collect(),
        Statement::Loop { body, continuing, .. } => vec![body, continuing],
        _ => Vec::new(),
    }
}

fn is_action(statement: &&Statement) -> bool {
    !matches!(statement, Statement::Emit(_))
}

impl Walk<'_> {
    fn steps(&self, block: &Block, is_in_loop: bool) -> Result<u64, Fault> {
        let (mut total, mut before) = (0, None);
        for (statement, span) in block.span_iter() {
            let is_loop = matches!(statement, Statement::Loop { .. });
            let inner = blocks_in(statement).into_iter().map(|inner| self.steps(inner, is_in_loop || is_loop));
            let inner = inner.sum::<Result<u64, _>>()?;
            total += match statement {
                Statement::Loop { body, continuing, .. } => {
                    self.turns(before, body, continuing, is_in_loop).ok_or((UNBOUNDED.to_owned(), *span))? * (1 + inner)
                }
                Statement::Call { function, .. } => 1 + self.callees[function.index()],
                _ => inner,
            };
            if total > MOST_STEPS {
                return Err(over_the_limit(*span));
            }
            before = Some(statement).filter(is_action).or(before);
        }
        Ok(total)
    }

    /// How often a loop runs, up to just past the limit. `before` is the statement that precedes it.
    fn turns(&self, before: Option<&Statement>, body: &Block, continuing: &Block, is_in_loop: bool) -> Option<u64> {
        let (counter, comparison, bound) = self.test(body)?;
        let step = self.step(continuing, counter)?;
        let local = &self.function.local_variables[counter];
        let mut value = match (before, self.writes(&self.function.body, counter)) {
            (Some(Statement::Store { pointer, value }), 2) if self.counter(*pointer) == Some(counter) => {
                self.constant(*value)?
            }
            (_, 1) if !is_in_loop => local.init.map_or(Some(0.0), |start| self.constant(start))?,
            _ => return None,
        };
        let is_unsigned = self.module.types[local.ty].inner.scalar_kind() == Some(wgpu::naga::ScalarKind::Uint);
        let safe = if is_unsigned { 0.0 } else { -LARGEST_COUNTER }..=LARGEST_COUNTER;
        for turns in 0..=MOST_STEPS {
            let goes_on = match comparison {
                _ if !safe.contains(&value) => return None,
                BinaryOperator::Less => value < bound,
                BinaryOperator::LessEqual => value <= bound,
                BinaryOperator::Greater => value > bound,
                BinaryOperator::GreaterEqual => value >= bound,
                _ => return None,
            };
            if !goes_on {
                return Some(turns);
            }
            value += step;
        }
        Some(MOST_STEPS + 1)
    }

    /// The counter, and how it is compared with what, in the test that a `for` loop's body starts with.
    fn test(&self, body: &Block) -> Option<(Counter, BinaryOperator, f32)> {
        let Statement::If { condition, reject, .. } = body.iter().find(is_action)? else { return None };
        let Expression::Binary { op, left, right } = self.function.expressions[*condition] else { return None };
        let leaves = matches!(reject[..], [Statement::Break]);
        Some((self.fresh_load(body, left).filter(|_| leaves)?, op, self.constant(right)?))
    }

    fn step(&self, continuing: &Block, counter: Counter) -> Option<f32> {
        let Statement::Store { pointer, value } = continuing.iter().find(is_action)? else { return None };
        let Expression::Binary { op, left, right } = self.function.expressions[*value] else { return None };
        let is_own = self.counter(*pointer) == Some(counter) && self.fresh_load(continuing, left) == Some(counter);
        match op {
            BinaryOperator::Add if is_own => self.constant(right),
            BinaryOperator::Subtract if is_own => self.constant(right).map(|step| -step),
            _ => None,
        }
    }

    /// The variable that an expression reads, if it does so in this block. One that was read earlier never changes.
    fn fresh_load(&self, block: &Block, expression: Handle<Expression>) -> Option<Counter> {
        let Expression::Load { pointer } = self.function.expressions[expression] else { return None };
        let reads = |statement: &Statement| matches!(statement, Statement::Emit(range) if range.clone().any(|emitted| emitted == expression));
        self.counter(pointer).filter(|_| block.iter().any(reads))
    }

    fn counter(&self, pointer: Handle<Expression>) -> Option<Counter> {
        if let Expression::LocalVariable(local) = self.function.expressions[pointer] { Some(local) } else { None }
    }

    /// How many statements store to a variable, or hand it to a function that could.
    fn writes(&self, block: &Block, counter: Counter) -> usize {
        let is_counter = |pointer: &&Handle<Expression>| self.counter(**pointer) == Some(counter);
        let writes = |statement: &Statement| match statement {
            Statement::Store { pointer, .. } => usize::from(is_counter(&pointer)),
            Statement::Call { arguments, .. } => arguments.iter().filter(is_counter).count(),
            _ => blocks_in(statement).into_iter().map(|inner| self.writes(inner, counter)).sum(),
        };
        block.iter().map(writes).sum()
    }

    fn constant(&self, expression: Handle<Expression>) -> Option<f32> {
        let expression = match &self.function.expressions[expression] {
            Expression::Constant(constant) => &self.module.global_expressions[self.module.constants[*constant].init],
            other => other,
        };
        match *expression {
            Expression::Literal(Literal::F32(value)) => Some(value),
            Expression::Literal(Literal::I32(value)) => Some(value as f32),
            Expression::Literal(Literal::U32(value)) => Some(value as f32),
            _ => None,
        }
    }
}

fn over_the_limit(span: Span) -> Fault {
    (format!("with this, a pixel takes more than the limit of {MOST_STEPS} loop steps and calls; do less"), span)
}
