:- encoding(utf8).
:- module(infer_sources, [source//3, taken//5, takes//4, condition//2, steps//2, step//4, fields//3, key_use//4,
                          arithmetic//5, passes//4, declared//3, new_list//4, variable_cell/3, place/3]).
:- use_module('../ast').
:- use_module(calls).
:- use_module(flows).
:- use_module(values).

/** <module> From an expression to the source of its values, with the facts that it adds

flows.pl describes the facts and the context In, and values.pl the sources.
*/

%!  source(+Expression, +In, -Source)// is det.
source(number(_, _), _, values([number])) --> !.
source(boolean(_, _), _, values([boolean])) --> !.
source(null(_), _, values([null])) --> !.
source(string(At, Text), In, Source) --> !, { atom_string(Atom, Text) }, text(At, Atom, In, Source).
source(word(At, Name), In, Source) --> !, text(At, Name, In, Source).
source(var(At, Name, Reference), In, Source) --> !, referred(Reference, At, Name, In, Source).
source(option(At, Name, Reference), In, Source) --> !, referred(Reference, At, Name, In, Source).
source(group(_, Inner), In, Source) --> !, source(Inner, In, Source).
source(list(At, Items), In, Source) --> !,
    new_list(At, In, either(Sources), Source),
    items(Items, In, Source, Sources).
source(record(At, Fields), In, values([record(Place)])) --> !,
    { place(At, In, Place) },
    fields(Fields, In, record(Place)).
source(beliefs(_, name(_, Name)), _, values([list_of(belief(Name))])) --> !, [reads(Name)].
source(belief(_, name(_, Name), Key), In, keyed(Name, Source)) --> !, [reads(Name)], key_use(Name, Key, In, Source).
source(new_belief(At, Mode, Declare, Key, Clauses), In, Source) --> !,
    belief(new_belief(At, Mode, Declare, Key, Clauses), In, Source).
source(property(At, Holder, name(_, Name)), In, Source) --> { owners(Name, Kinds) }, !,
    taken(property(Name), Kinds, Holder, In, Owner),
    property(Name, At, Owner, In, Source).
source(negate(_, Operand), In, values([number])) --> !, taken(word(-), [number], Operand, In, _).
source(not(_, Operand), In, values([boolean])) --> !, condition(Operand, In).
source(binary(_, Op, Left, Right), In, values([boolean])) --> { Op == and ; Op == or }, !,
    condition(Left, In),
    condition(Right, In).
source(binary(At, Op, Left, Right), In, Source) --> !,
    source(Left, In, Chain),
    shortened(Chain, Left, In, First),
    source(Right, In, Second),
    binary(Op, At, Left-First, Right-Second, Source).
source(query(At, Value, Steps, Order), In, Source) --> !,
    steps(Steps, In),
    source(Value, In, Item),
    ( { Order == none } -> [] ; taken(word(by), [number, string], Order, In, _) ),
    new_list(At, In, Item, Source),
    passes('', items(Source), Value, Item).
source(timed(_, Command, Turns), In, Source) --> !,
    source(Command, In, Source),
    taken(word(for), [number], Turns, In, _).
source(gamestate(_, name(_, Name)), _, cell(state(Name))) --> !, [otherwise(state(Name))].
source(command(At, Name, Options, Arguments, Target), In, Source) --> !,
    call_source(command(At, Name, Options, Arguments, Target), In, Source).
source(Step, In, part(Holder, Key)) --> step(Step, In, Holder, Key), !, { at(Step, At) }, [use(At, read(Holder, Key))].
source(_, _, values([any])) --> [].

text(At, Atom, In, values([text(Atom, Place)])) --> { place(At, In, Place) }, [spells(Atom)].

%!  place(+At, +In, -Place) is det.
place(at(From, To, _), in(Link, _), place(Link, From, To)).

referred(itself, At, Name, In, Source) --> !, text(At, Name, In, Source).
referred(undeclared, _, _, _, values([any])) --> !.
referred(Reference, _, _, in(Link, _), cell(Cell)) -->
    { arg(1, Reference, Binding), variable_cell(Link, Binding, Cell) }.

%!  variable_cell(+Link, +Binding, -Cell) is det.
variable_cell(Link, binding(parameter, _, at(From, _, _), _, _), parameter(Link, From)) :- !.
variable_cell(Link, binding(_, _, at(From, _, _), _, _), variable(Link, From)).

%!  declared(+Declare, +In, +Source)// is det.
declared(declare(_, Name, Binding), in(Link, _), Source) --> { nonvar(Binding) }, !,
    { variable_cell(Link, Binding, Cell) },
    [spells(Name), flow(Cell, Source)].
declared(_, _, _) --> [].

%!  passes(+Name, +Target, +Expression, +Source)// is det.
%   Notes where a value is put under a name. The source Target reads it back. A literal counts only as an
%   argument: elsewhere it may stand for "none yet", as in `+Var: Best = 0`.
passes(Name, Target, Expression, Source) -->
    (   { at(Expression, At), form(Expression, Form), ( Form == computed ; Target = cell(argument(_, _)) ) }
    ->  [use(At, passes(Name, Form, Target, Source))]
    ;   []
    ).

%   Fails for what is commonly passed to fill a place that the callee will not look at.
form(Expression, Form) :-
    \+ memberchk(Expression, [number(_, 0), negate(_, number(_, 1)), string(_, ""), string(_, "none"), list(_, []),
                              record(_, []), boolean(_, false), null(_)]),
    functor(Expression, Node, _),
    ( memberchk(Node, [number, string, boolean, list, record]) -> Form = literal ; Form = computed ).

items([], _, _, []) --> [].
items([Item|Items], In, List, [Source|Sources]) -->
    source(Item, In, Source),
    passes('', items(List), Item, Source),
    items(Items, In, List, Sources).

%!  new_list(+At, +In, +Items, -Source)// is det.
new_list(At, In, Items, values([list(Place)])) -->
    { place(At, In, Place) },
    [flow(entry(list(Place), numbered), Items)].

%!  fields(+Fields, +In, +Object)// is det.
fields(Fields, In, Object) -->
    fields(Fields, In, Object, Names),
    { sort(Names, Keys) },
    [flow(keys(Object), values(Keys))].

fields([], _, _, []) --> [].
fields([field(_, name(At, Name), Value)|Fields], In, Object, [Key|Keys]) --> !,
    text(At, Name, In, values([Key])),
    source(Value, In, Source),
    [flow(entry(Object, named(Name)), Source)],
    passes(Name, cell(entry(Object, named(Name))), Value, Source),
    fields(Fields, In, Object, Keys).
fields([_|Fields], In, Object, [any|Keys]) --> fields(Fields, In, Object, Keys).

%!  step(+Expression, +In, -Holder, -Key)// is semidet.
step(entry(_, Of, name(At, Name)), In, Holder, Key) -->
    taken(entry(Name), [record, belief], Of, In, Chain),
    shortened(Chain, Of, In, Holder),
    text(At, Name, In, Key).
step(index(_, Of, Index), In, Holder, Key) -->
    (   { Index = string(_, Name) }
    ->  taken(entry(Name), [record, belief], Of, In, Chain)
    ;   taken(index, [list, record, belief], Of, In, Chain)
    ),
    shortened(Chain, Of, In, Holder),
    ( { Index = number(_, _) } -> [picks(Holder)] ; [] ),
    taken(key, [number, string], Index, In, Key).

%   Each link of a chain such as `A|B|C` is checked, so a long one gets a cell now and then, to keep that work linear.
shortened(Source, Expression, In, cell(interim(Place))) --> { is_long(Source, 6), at(Expression, At) }, !,
    { place(At, In, Place) },
    [flow(interim(Place), Source)].
shortened(Source, _, _, Source) --> [].

is_long(_, 0) :- !.
is_long(Source, Links) :-
    ( Source = part(Before, _) ; Source = sum(Before, _) ), !,
    Fewer is Links - 1,
    is_long(Before, Fewer).

%!  key_use(+Name, +Key, +In, -Source)// is det.
key_use(Name, Key, In, Source) -->
    taken(key, [number, string], Key, In, Source),
    { at(Key, At) },
    [use(At, key(Name, Source))].

owners(length, [list, string, record, belief]) :- !.
owners(keys, [record, belief]) :- !.
owners(Name, [belief]) :- memberchk(Name, [name, key, believeTrue, source, removed]).

property(keys, At, Owner, In, Source) --> !, new_list(At, In, items(Owner), Source).
property(key, _, Owner, _, key(Owner)) --> !.
property(name, _, Owner, _, name(Owner)) --> !.
property(Name, _, _, _, values([number])) --> { Name == length ; Name == source }, !.
property(_, _, _, _, values([boolean])) --> [].

binary(??, _, _-Left, _-Right, either([Left, Right])) --> !, [expects_null(Left)].
binary(Op, At, _-Left, _-Right, values([boolean])) --> { Op == (==) ; Op == '!=' }, !,
    ( { select(values([null]), [Left, Right], [Other]) } -> [expects_null(Other)] ; [use(At, equal(Left, Right))] ).
binary(Op, At, Left, Right, values([boolean])) --> { memberchk(Op, [<, <=, >, >=]) }, !, operands(Op, At, Left, Right).
binary(Op, At, Left, Right, Source) --> arithmetic(Op, At, Left, Right, Source).

%!  arithmetic(+Op, +At, +Left, +Right, -Source)// is det.
%   Each operand is Expression-Source.
arithmetic(+, _, _-Left, _-Right, values([string])) --> { has_kind([string], Left) ; has_kind([string], Right) }, !,
    [as_text(either([Left, Right]))].
arithmetic(+, _, _-Left, _-Right, values([number])) --> { has_kind([number], Left), has_kind([number], Right) }, !.
arithmetic(+, At, Left, Right, sum(First, Second)) --> !,
    { Left = _-First, Right = _-Second },
    operands(+, At, Left, Right).
arithmetic(Op, _, Left-First, Right-Second, values([number])) -->
    takes(word(Op), [number], Left, First),
    takes(word(Op), [number], Right, Second).

operands(Op, At, Left-First, Right-Second) -->
    { at(Left, LeftAt), at(Right, RightAt) },
    [use(At, operands(Op, LeftAt-First, RightAt-Second))].

%!  taken(+Taker, +Kinds, +Expression, +In, -Source)// is det.
%   As source//3, for an expression that must have one of Kinds.
taken(Taker, Kinds, Expression, In, Source) --> source(Expression, In, Source), takes(Taker, Kinds, Expression, Source).

%!  takes(+Taker, +Kinds, +Expression, +Source)// is det.
takes(Taker, Kinds, Expression, Source) -->
    (   { \+ has_kind(Kinds, Source), at(Expression, At) }
    ->  [use(At, takes(Taker, Kinds, Source))]
    ;   []
    ).

%   It is plain from the expression alone, which spares the checks most of their work.
has_kind(Kinds, values([Value])) :- value_kind(Value, Kind), memberchk(Kind, Kinds).
has_kind(Kinds, keyed(_, _)) :- memberchk(belief, Kinds).

%!  condition(+Expression, +In)// is det.
condition(Expression, In) -->
    source(Expression, In, Source),
    (   { Source \= values([boolean]), at(Expression, At) }
    ->  [use(At, condition(Source))]
    ;   []
    ).

%!  steps(+Steps, +In)// is det.
steps([], _) --> [].
steps([Step|Steps], In) --> query_step(Step, In), steps(Steps, In).

query_step(step_foreach(_, Declare, Items), In) --> !,
    taken(word(foreach), [list, record, belief], Items, In, Source),
    declared(Declare, In, items(Source)).
query_step(step_with(_, Declare, Value), In) --> !, source(Value, In, Source), declared(Declare, In, Source).
query_step(step_if(_, Condition), In) --> !, condition(Condition, In).
query_step(_, _) --> [].
