:- encoding(utf8).
:- module(infer_given, [given//2, unread_code//2, of_kind//2, shaped//2, made_belief//3, unknown_belief//1]).
:- use_module('../tables/commands').
:- use_module('../tables/fields').
:- use_module('../tables/results').

/** <module> The values that no module makes: those of the runtime, of the standard worlds and of a host

flows.pl describes the facts.
*/

%!  given(+World, +Host)// is det.
%   World is `standard` or `unknown`. Host is host(States, Beliefs), the names that a host program supplies.
given(World, host(States, Beliefs)) -->
    { findall(Shape, shape_field(Shape, _, _), Listed), sort(Listed, Shapes) },
    each(shape, Shapes),
    { findall(Name-Keys-Entries, innate_belief(Name, Keys, Entries), Innate) },
    each(innate, Innate),
    each(unknown_belief, Beliefs),
    { findall(Cell-Kind, answered(World, States, Cell, Kind), Answers) },
    each(answer, Answers).

%!  unread_code(+Words, +Facts)// is det.
%   Code that cannot be read may store any belief, and call any goal or command, whose name is in the table Words.
unread_code(Words, _) --> { empty_assoc(Words) }, !.
unread_code(Words, Facts) -->
    { findall(Name, ( member(reads(Name), Facts), get_assoc(Name, Words, _) ), Listed),
      sort(Listed, Beliefs),
      findall(Cell-any,
              ( member(flow(Cell, either(Sources)), Facts), member(cell(argument(Callee, _)), Sources),
                ( Callee = goal(Name, _) ; Callee = command(_, Name) ), get_assoc(Name, Words, _) ),
              Parameters) },
    each(unknown_belief, Beliefs),
    each(answer, Parameters).

each(_, []) --> !.
each(Rule, [Item|Items]) --> call(Rule, Item), each(Rule, Items).

answered(_, _, state('Turn'), number).
answered(standard, States, state(Name), Seen) :-
    gamestate(Name, Kind, _),
    \+ memberchk(Name, States),
    ( public_shape(Name, Shape) -> Seen = list(Shape) ; Seen = Kind ).
answered(standard, _, sense(Name), Kind) :- command(Name, senses, _, Kind, _, _, _).

answer(Cell-Kind) --> of_kind(Kind, Source), [flow(Cell, Source)].

shape(Shape) --> shaped(Shape, shape(Shape)).

shape_field(Shape, Name, Kind) :- field(Shape, Name, Kind, _).
shape_field(Shape, Name, Kind) :- public_shape(_, Shape), field(entity, Name, Kind, _), \+ private_field(Name).
shape_field(Shape, Name, Kind) :- result_field(Shape, Name, Kind, _).

%!  shaped(+Shape, +Object)// is det.
%   The object has the fields of that shape.
shaped(Shape, Object) -->
    { findall(Name-Kind, shape_field(Shape, Name, Kind), Fields),
      ( public_shape(_, Shape) -> Table = entity ; Table = Shape ) },
    entries(Fields, field(Table), Object).

entries([], _, _) --> [].
entries([Name-Kind|Fields], Place, Object) -->
    of_kind(Kind, Source),
    [flow(keys(Object), values([text(Name, Place)])), flow(entry(Object, named(Name)), Source)],
    entries(Fields, Place, Object).

%   Those that come from other agents have ids as their keys.
innate(Name-Keys-Entries) -->
    { Belief = belief(Name, computed),
      findall(text(Key, innate), member(Key, Keys), Texts),
      sort([number|Texts], Values),
      findall(Entry-Kind, ( member(Entry, Entries), ( Entry == 'Id' -> Kind = number ; Kind = string ) ), Fields) },
    made_belief(Belief, values(Values), text(Name, innate)),
    entries(Fields, innate, Belief).

%!  unknown_belief(+Name)// is det.
%   Something outside the program may store beliefs of this name, with any key and entries, or change those that it has.
unknown_belief(Name) -->
    made_belief(belief(Name, computed), values([any]), string),
    [escape(cell(beliefs(Name)))].

%!  made_belief(+Belief, +Key, +Spelled)// is det.
%   Key is the source of its key, and Spelled the value that its `.name` gives.
made_belief(Belief, Key, Spelled) -->
    { Belief = belief(Name, _) },
    [ flow(beliefs(Name), values([Belief])), flow(key(Belief), Key), flow(belief_keys(Name), Key),
      flow(name(Name), values([Spelled])) ].

%!  of_kind(+Kind, -Source)// is det.
%   The values of a kind of the tables.
of_kind(Left/Right, either([First, Second])) --> !, of_kind(Left, First), of_kind(Right, Second).
of_kind(list(Kind), values([list_of(Kind)])) --> !, of_kind(Kind, Items), [flow(entry(list_of(Kind), numbered), Items)].
of_kind(numbers_by(Sort), values([Record])) --> !,
    { Record = shape(numbers_by(Sort)) },
    [flow(keys(Record), values([word(Sort)])), flow(entry(Record, computed), values([number]))].
of_kind(Shape, values([shape(Shape)])) --> { atom(Shape), once(shape_field(Shape, _, _)) }, !.
of_kind(Kind, values([Kind])) --> [].
