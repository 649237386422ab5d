:- encoding(utf8).
:- module(ast, [node/2, site/3, child/2, at/2, clause_value/3]).

/** <module> The shape of the syntax tree, and ways to walk it

Every node's first argument is at(From, To, Line): character offsets, To excluded, and the line of From.
Names and operators are atoms; the text of a string literal is a string. `none` stands for a part left out.
Arguments marked ? arrive unbound, and resolve.pl binds them.

    module(At, Name, [Name], [Section])              the list of names is the Uses line
    section(At, Name, [Statement or Definition])
    definition(At, Name, [Declare], Block or none)   +Command
    name(At, Atom)
    declare(At, Atom, ?Binding)                      a name that a statement brings into scope
    block(At, [Statement])                           a body without braces is a block of one statement

Statements

    new_var(At, Declare, Expr)
    assign(At, Target, Op, Expr)                     Op: '=', '+=' or '-='; Target: var, beliefs, belief, entry, index
    new_belief(At, Mode, Declare, Key, [Clause])     Mode: stored or unstored; the short form gives the same clauses
    new_rule(At, Name, Key, Record or none, [Step])
    new_plan(At, Mode, Declare, [Declare], [Clause], ?Captured)    the list of declares is its parameters
    new_perception(At, Name, [Clause], ?Captured)
    remove_belief(At, Name, Key or none)
    remove_plan(At, Name)
    remove_perception(At, Name)
    if(At, [branch(At, Expr, Block)], Block or none)
    for(At, Expr, Direction, Declare, Comparison, Expr, Block)     both are op(At, Atom)
    foreach(At, Declare, Expr, Block)
    while(At, Expr, Block)
    break(At)   continue(At)   return(At, Expr or none)
    wait(At, Expr)   wait_until(At, Expr, Expr or none)
    do(At, Command)                                  or timed/3; or gamestate/2, which the structure check rejects

    clause(At, Name, Value)     Execute, OnTrigger, OnFail, Finally, Perceive: Block
                                VerifyConditions, While: Expr or none
                                BelieveTrue, Data: Expr      Continuous, Repeat: boolean/2
                                Priority (with its sign), Deadline, Every: number/2      Achieves: Name
                                On: events(At, [Name or removal(At, Name)], Declare or none)

Expressions

    number(At, Number)   string(At, String)   boolean(At, true or false)   null(At)
    list(At, [Expr])   record(At, [field(At, Name, Expr)])      a quoted label is a name/2 too, quotes in its range
    var(At, Atom, ?Reference)                        its range leaves out a `Var:` before it
    beliefs(At, Name)   belief(At, Name, Key)        Key: word(At, Atom) when bare, else number, string or group
    entry(At, Expr, Name)   index(At, Expr, Expr)   property(At, Expr, Name)
    group(At, Expr)                                  (…) or {…}
    negate(At, Expr)   not(At, Expr)
    binary(At, Op, Expr, Expr)                       Op: or, and, '<', '<=', '>', '>=', '==', '!=', '??',
                                                     '+', '-', '*', '/', '%'
    query(At, Expr, [Step], Expr or none)            its value, its steps and its `by`
                                                     Step: step_foreach(At, Declare, Expr), step_if(At, Expr)
                                                     or step_with(At, Declare, Expr)
    timed(At, Command, Expr)                         `for n`; only as a statement's whole value or condition
    gamestate(At, Name)
    command(At, Name, [Option], [argument(At, Name or none, Expr or new_belief)], ?Target)
                                                     Option: option(At, Atom, ?Reference) or group/2

After a syntax error, broken(At) stands for the statement or expression that could not be read.
*/

%!  node(+Tree, -Node) is nondet.
%   Node is Tree or any node below it, in source order.
node(Tree, Tree).
node(Tree, Node) :-
    child(Tree, Child),
    node(Child, Node).

%!  site(+Tree, -Node, -Around) is nondet.
%   As node/2; Around lists the nodes that Node stands in, innermost first.
site(Tree, Node, Around) :- site(Tree, [], Node, Around).

site(Tree, Around, Tree, Around).
site(Tree, Outer, Node, Around) :-
    child(Tree, Child),
    site(Child, [Tree|Outer], Node, Around).

%!  child(+Node, -Child) is nondet.
%   What resolve.pl binds never starts with a range, so it is not walked.
child(Node, Child) :-
    arg(_, Node, Argument),
    compound(Argument),
    (   Argument = [_|_]
    ->  member(Child, Argument)
    ;   Child = Argument
    ),
    arg(1, Child, At),
    nonvar(At),
    At = at(_, _, _).

%!  at(+Node, -At) is semidet.
at(Node, At) :-
    compound(Node),
    arg(1, Node, At),
    nonvar(At),
    At = at(_, _, _).

%!  clause_value(+Name, +Clauses, -Value) is semidet.
clause_value(Name, Clauses, Value) :-
    memberchk(clause(_, name(_, Name), Found), Clauses),
    Value = Found.
