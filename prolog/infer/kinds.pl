:- encoding(utf8).
:- module(infer_kinds, [kind/3, kind_of/2, item_kind/2, numeric/1, keeps_a_number/2]).
:- use_module('../tables/commands').
:- use_module('../tables/fields').

/** <module> The kinds of values, and the kind that proofs.pl can prove of each expression

    null   boolean   number   string   record   belief   plan
    varying         a number from a variable that is assigned to; it may grow and grow, so its size is still checked
    list(Kind)      a list whose items were of that kind when it was made
    A/B             either of the two
    any             nothing is known
    Shape           a record of tables/fields.pl, such as `entity`, or null; another world may give anything

An expression's kind is that of its value if it gives one: `X * 2` is a number, since anything else is a fault.
*/

%!  kind(+Node, +Known, -Kind) is nondet.
%   Only the first answer counts, and a statement has none. The parts of Node are already typed. Known is
%   known(FirstKinds, Refuted), which both go by the offsets of variables: the kind of each one's first value, and
%   those, or `all`, that are assigned something other than a number.
kind(number(_, _), _, number).
kind(string(_, _), _, string).
kind(word(_, _), _, string).
kind(boolean(_, _), _, boolean).
kind(null(_), _, null).
kind(list(_, _), _, list(any)).
kind(query(_, Value, _, _), _, list(Kind)) :- kind_of(Value, Kind).
kind(record(_, _), _, record).
kind(group(_, Inner), _, Kind) :- kind_of(Inner, Kind).
kind(declare(_, _, Binding), Known, Kind) :- variable_kind(Binding, Known, Kind).
kind(var(_, _, Reference), Known, Kind) :- reference_kind(Reference, Known, Kind).
kind(option(_, _, Reference), Known, Kind) :- reference_kind(Reference, Known, Kind).
kind(beliefs(_, _), _, list(belief)).
kind(belief(_, _, _), _, belief/null).
kind(entry(_, _, _), _, any).
kind(index(_, _, _), _, any).
kind(property(_, Holder, name(_, Name)), _, Kind) :- property_kind(Name, Holder, Kind).
kind(gamestate(_, name(_, Name)), _, Kind) :- gamestate(Name, Kind, _) ; Kind = any.
kind(negate(_, _), _, number).
kind(not(_, _), _, boolean).
kind(binary(_, Op, Left, Right), _, Kind) :-
    kind_of(Left, LeftKind),
    kind_of(Right, RightKind),
    result_kind(Op, LeftKind, RightKind, Kind).
kind(command(_, name(_, Name), _, Arguments, Target), _, Kind) :- command_kind(Target, Name, Arguments, Kind).

%!  kind_of(+Typed, -Kind) is det.
%   What a syntax error left in place of an expression may be anything.
kind_of(Typed, Kind) :- ( Typed = typed(_, _, Known) -> Kind = Known ; Kind = any ).

%!  item_kind(+Typed, -Kind) is det.
%   Of what a `foreach` over Typed visits. Only a list that is made on the spot cannot have gained other items.
item_kind(typed(_, group(_, Inner), _), Kind) :- !, item_kind(Inner, Kind).
item_kind(typed(_, Node, list(Kind)), Kind) :- ( Node = beliefs(_, _) ; Node = query(_, _, _, _) ), !.
item_kind(_, any).

%!  numeric(+Kind) is semidet.
numeric(number).
numeric(varying).

%!  keeps_a_number(+Op, +Typed) is semidet.
%   A variable that holds a number still does after this assignment.
keeps_a_number(-=, _) :- !.
keeps_a_number(_, typed(_, _, Kind)) :- numeric(Kind).

reference_kind(itself, _, string).
reference_kind(undeclared, _, any).
reference_kind(local(Binding), Known, Kind) :- variable_kind(Binding, Known, Kind).
%   A reload gives a plan new code, with the values that the old code captured.
reference_kind(captured(_), _, any).

variable_kind(binding(Role, _, at(From, _, _), _, use(_, Assigned)), known(FirstKinds, Refuted), Kind) :-
    (   memberchk(Role, [variable, item])
    ->  get_assoc(From, FirstKinds, First)
    ;   first_kind(Role, First)
    ),
    (   Assigned \== true
    ->  Kind = First
    ;   numeric(First), Refuted \== all, \+ get_assoc(From, Refuted, _),
        Kind = varying
    ).
variable_kind(_, _, any).

first_kind(counter, number).
first_kind(event, belief).
first_kind(error, string).

%   A belief has every property.
property_kind(Name, typed(_, _, belief), Kind) :- property(Name, Kind/null, _, _).
property_kind(Name, _, Kind) :- property(Name, Kind, _, _).
property_kind(_, _, any).

result_kind(??, Left, Right, Kind) :- ( Left == Right -> Kind = Left ; Kind = any ).
result_kind(+, number, number, number).
result_kind(+, Left, Right, varying) :- numeric(Left), numeric(Right).
result_kind(+, string, _, string).
result_kind(+, _, string, string).
result_kind(+, _, _, any).
result_kind(Op, _, _, number) :- memberchk(Op, [-, *, /, '%']).
result_kind(_, _, _, boolean).

command_kind(builtin(_, _), Name, Arguments, Kind) :-
    command(Name, _, _, Gives, _, _, _),
    (   Gives == argument
    ->  Arguments = [argument(_, _, First)|_], kind_of(First, Kind)
    ;   Kind = Gives
    ).
command_kind(_, _, _, any).
