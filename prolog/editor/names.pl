:- encoding(utf8).
:- module(editor_names, []).
:- use_module('../ast').
:- use_module('../bridge/tree_cache').
:- use_module('../resolve').
:- use_module('../tables/commands').
:- use_module('../tables/fields').

/** <module> Every name in a module, and what it stands for

    mentions(Key, Context)        rows of [Kind, Name, Owner, Home, From, To, Node, Extent]
    built_in(Kind, Name)          whether the language gives this name a meaning

Owner tells apart equal names: where a variable is declared, a parameter's command, the belief whose data has an entry.
Only inference can tell entries and keys apart: see entries.pl.
For a plan_parameter it is the names that can be called to pass it, with a space between: the plan's and its
goal's or, for a label, the one that is called.
Home is where a command or parameter is defined: `own`, `world` (own, with no body), `builtin`, `unknown`, or
`used:` and the module's link. Node is the kind of node that has the name, such as new_rule.
Extent is the range of the whole definition, or [] where a name is only used.
*/

answer(mentions(Key, context(Imported, _)), Rows) :-
    resolved(Key, Imported, Module, _),
    findall(Row, row(Module, Row), Rows).
answer(built_in(Kind, Name), boolean(Answer)) :-
    ( built_in(Kind, Name) -> Answer = true ; Answer = false ).

built_in(command, Name) :- builtin(Name, _, _, _).
built_in(plan, 'Dying').
built_in(belief, Name) :- innate_belief(Name, _, _).

row(Module, [Kind, Name, Owner, Home, From, To, NodeKind, Extent]) :-
    site(Module, Node, Around),
    mention(Node, Around, Role, Symbol, name(at(From, To, _), Name)),
    symbol(Symbol, Kind, Owner, Home),
    functor(Node, NodeKind, _),
    ( Role == defines -> at(Node, at(Start, End, _)), Extent = [Start, End] ; Extent = [] ).

symbol(variable(at(From, _, _)), variable, Owner, '') :- !, number_string(From, Owner).
symbol(parameter(Command, Home), parameter, Command, Home) :- !.
symbol(plan_parameter(Names), plan_parameter, Owner, '') :- !, atomic_list_concat(Names, ' ', Owner).
symbol(command(Home), command, '', Home) :- !.
symbol(entry(Belief), entry, Belief, '') :- !.
symbol(error, variable, '', builtin) :- !.
symbol(Kind, Kind, '', '').

%   mention(+Node, +Around, -Role, -Symbol, -Name)
mention(module(_, Name, _, _), _, defines, module, Name).
mention(module(_, _, Uses, _), _, uses, module, Name) :- member(Name, Uses).
mention(section(_, Name, _), _, defines, section, Name).
mention(definition(_, Name, _, Body), _, defines, command(Home), Name) :- body_home(Body, Home).
mention(declare(At, Name, Binding), Around, defines, Symbol, name(At, Name)) :-
    nonvar(Binding),
    bound(Binding, Around, Symbol),
    compound(Symbol).
mention(new_belief(_, _, declare(At, Name, _), _, _), _, defines, belief, name(At, Name)).
mention(new_rule(_, Name, _, _, _), _, defines, belief, Name).
mention(new_plan(_, _, declare(At, Name, _), _, _, _), _, defines, plan, name(At, Name)).
mention(new_perception(_, Name, _, _), _, defines, perception, Name).
mention(clause(_, name(_, 'Achieves'), Goal), _, defines, plan, Goal).
mention(events(_, Names, _), _, uses, belief, name(At, Name)) :- member(name(At, Name), Names).
mention(removal(_, Name), _, uses, belief, Name).
mention(remove_belief(_, Name, _), _, uses, belief, Name).
mention(remove_plan(_, Name), _, uses, plan, Name).
mention(remove_perception(_, Name), _, uses, perception, Name).
mention(beliefs(_, Name), _, uses, belief, Name).
mention(belief(_, Name, _), _, uses, belief, Name).
mention(word(At, Key), _, uses, key, name(At, Key)).
mention(gamestate(_, Name), _, uses, gamestate, Name).
mention(property(_, _, Name), _, uses, property, Name).
mention(field(_, Name, _), Around, defines, Symbol, Name) :-
    (   Around = [_, clause(_, name(_, 'Data'), _), new_belief(_, _, declare(_, Belief, _), _, _)|_]
    ->  Symbol = entry(Belief)
    ;   Around = [_, new_rule(_, name(_, Belief), _, _, _)|_]
    ->  Symbol = entry(Belief)
    ;   Symbol = entry('')
    ).
mention(entry(_, _, Name), _, uses, entry(''), Name).
mention(command(_, Name, _, _, Target), _, uses, command(Home), Name) :- target_home(Target, Home).
mention(argument(_, Label, _), [Command|_], uses, Symbol, Label) :- labelled(Command, Symbol).
mention(option(At, Name, Reference), Around, uses, Symbol, name(At, Name)) :-
    (   Reference \== itself
    ->  referred(Reference, Around, Symbol)
    ;   Around = [Command|_], goal_of(Command, option(At, _, _))
    ->  Symbol = plan
    ;   Symbol = option
    ).
mention(var(At, Name, Reference), Around, uses, Symbol, name(At, Name)) :-
    ( Reference == itself -> spelled(Around, Symbol) ; referred(Reference, Around, Symbol) ).
mention(string(At, Text), Around, uses, Symbol, name(At, Name)) :-
    atom_string(Name, Text),
    (   spelled(Around, Found)
    ->  Symbol = Found
    ;   Around = [index(_, _, _)|_]
    ->  Symbol = entry('')
    ;   Around = [Parent|_], keyed(Parent)
    ->  Symbol = key
    ;   \+ Around = [argument(_, _, _), command(_, _, _, _, builtin(output, _))|_],
        % Any other string could still reach a command as a name, through a variable.
        Symbol = text
    ).

keyed(belief(_, _, _)).
keyed(new_belief(_, _, _, _, _)).
keyed(new_rule(_, _, _, _, _)).
keyed(remove_belief(_, _, _)).

goal_of(command(_, _, [Goal|_], _, Target), Goal) :- subsumes_term(builtin(goals, _), Target).

%   labelled(+Command, -Symbol): what a label in this call stands for. A computed goal's is only a `label`.
labelled(Command, Symbol) :-
    goal_of(Command, Goal), !,
    ( goal_name(Goal, Name) -> Symbol = plan_parameter([Name]) ; Symbol = label ).
labelled(command(_, name(_, Name), _, _, Target), parameter(Name, Home)) :- target_home(Target, Home).

goal_name(option(_, Name, Reference), Name) :- Reference == itself.
goal_name(group(_, Inner), Name) :- goal_name(Inner, Name).
goal_name(string(_, Text), Name) :- atom_string(Name, Text).

body_home(none, world) :- !.
body_home(_, own).

target_home(Target, unknown) :- var(Target), !.
target_home(used(Link, _), Home) :- !, atom_concat('used:', Link, Home).
target_home(Target, Home) :- functor(Target, Home, _).

referred(Reference, Around, Symbol) :-
    compound(Reference),
    arg(1, Reference, Binding),
    bound(Binding, Around, Symbol).

bound(binding(belief, _, _, _, _), _, belief) :- !.
bound(binding(plan(_), _, _, _, _), _, plan) :- !.
bound(binding(error, _, _, _, _), _, error) :- !.
bound(binding(parameter, _, At, _, _), Around, plan_parameter([Plan|Goals])) :-
    member(new_plan(_, _, declare(_, Plan, _), Parameters, Clauses, _), Around),
    memberchk(declare(At, _, _), Parameters), !,
    findall(Goal, clause_value('Achieves', Clauses, name(_, Goal)), Goals).
bound(binding(parameter, _, _, _, _), Around, parameter(Command, Home)) :-
    memberchk(definition(_, name(_, Command), _, Body), Around), !,
    body_home(Body, Home).
bound(binding(_, _, At, _, _), _, variable(At)).

%   spelled(+Around, -Kind): a string or bare word in this place names a plan, a module or another Kind.
spelled([group(At, _), Command|_], plan) :- goal_of(Command, group(At, _)), !.
spelled([group(_, _)|Around], Kind) :- !, spelled(Around, Kind).
spelled([binary(_, Op, Left, Right)|_], belief) :-
    memberchk(Op, ['==', '!=']),
    memberchk(property(_, _, name(_, name)), [Left, Right]), !.
spelled([argument(At, Written, _), Command|_], Kind) :-
    Command = command(_, _, _, Arguments, _),
    once(nth1(Place, Arguments, argument(At, _, _))),
    (   Written = name(_, Label)
    ->  true
    ;   once(expected_labels(Command, Labels)),
        nth1(Place, Labels, Label)
    ),
    name_label(Label, Kind).
