:- encoding(utf8).
:- module(inferred_strays, [stray_warning/5]).
:- use_module('../../infer/solver').
:- use_module('../../problems').
:- use_module('../../spelling').
:- use_module('../../tables/fields').
:- use_module('../../tables/vocabularies').
:- use_module(matches).
:- use_module(mixing).
:- use_module(program).
:- use_module(typos).
:- use_module(wording).

/** <module> A text that is misspelt where it is made, far from where it is used

A *stray* is a text that reaches some match and meets its like in none, anywhere in the program. Many are harmless, such
as an entry that is only ever logged. So a stray gets a warning only if a clause of suspicion/6 finds more evidence.

matches.pl describes a meeting. The evidence is evidence(Met, MayMeet, Missed, Counts): three tables of texts, those
that meet their like, those that may (the other side is open) and those that misses.pl warns of; and how often each is
spelled.
*/

%!  stray_warning(+Program, +Mixing, +Meetings, +Misses, -Warning) is nondet.
stray_warning(Program, Mixing, Meetings, Misses, Link-warning(Code, At, Message, Extras)) :-
    evidence(Program, Meetings, Misses, Evidence),
    Evidence = evidence(Met, _, _, _),
    program_store(Program, Store),
    member(Meeting, Meetings),
    side(Meeting, Role, Own, Opposite),
    member(Stray, Own),
    Stray = text(Text, Place),
    \+ get_assoc(Text, Met, _),
    place_at(Place, Link, At),
    is_checked(Program, Link),
    \+ has_escaped(Store, Text),
    \+ is_unread(Program, Text),
    \+ mixed(Mixing, Stray, tuple),
    once(suspicion(Stray, Role, Opposite, Program, Evidence, Extras)),
    complaint(Role, Text, Code, Message).

%   side(+Meeting, -Role, -Own, -Opposite). A record's own keys, as `foreach` gives them, are no evidence against it.
side(meeting(Sort, Wanted, Offered), offered(Sort), Offered, Opposite) :-
    ord_subtract(Wanted, Offered, Others),
    each_text_once(Others, Opposite).
side(meeting(Sort, Wanted, Offered), wanted(Sort), Wanted, Opposite) :-
    \+ is_open(Offered),
    each_text_once(Offered, Opposite).

evidence(Program, Meetings, Misses, evidence(Met, MayMeet, Missed, Counts)) :-
    table(Text, ( member(meeting(_, Wanted, Offered), Meetings), meets(Wanted, Offered, Text) ), Met),
    table(Text, ( member(Meeting, Meetings), may_meet(Meeting, Text) ), MayMeet),
    table(Text, member(match(_, _, _, _, [text(Text, _)], _), Misses), Missed),
    findall(Name, fact(Program, _, spells(Name)), Names),
    msort(Names, Sorted),
    clumped(Sorted, Pairs),
    ord_list_to_assoc(Pairs, Counts).

table(Template, Goal, Table) :- findall(Template, Goal, Items), set_table(Items, Table).

%   A text that flows to both sides does not count as meeting itself.
meets(Wanted, Offered, Text) :-
    findall(Spelled-Place, ( ( member(text(Spelled, Place), Wanted) ; member(text(Spelled, Place), Offered) ) ), Pairs),
    Pairs = [_, _|_],
    texts(Wanted, These),
    texts(Offered, Those),
    ord_intersection(These, Those, Common),
    sort(Pairs, Distinct),
    findall(Twice, nextto(Twice-_, Twice-_, Distinct), Repeated),
    sort(Repeated, Several),
    ord_intersection(Common, Several, Texts),
    member(Text, Texts).
meets(Wanted, Offered, Text) :-
    ( Words = Offered, Texts = Wanted ; Words = Wanted, Texts = Offered ),
    member(word(Sort), Words),
    member(text(Text, _), Texts),
    once(word(Sort, Text)).

texts(Values, Texts) :- findall(Text, member(text(Text, _), Values), All), sort(All, Texts).

may_meet(meeting(_, Wanted, Offered), Text) :-
    select(Own, [Wanted, Offered], [Opposite]),
    is_open(Opposite),
    member(text(Text, _), Own).

%   The other side wants a text that is near it, and finds nothing.
suspicion(Stray, _, Opposite, _, evidence(_, _, Missed, Counts), Extras) :-
    Stray = text(Text, _),
    member(text(Other, _), Opposite),
    get_assoc(Other, Missed, _),
    is_near(Other, Text),
    is_the_typo(Text, Other, Counts),
    mend(Stray, Other, Opposite, Extras).
%   The program spells it only once, and it is one slip away from a text that does meet its like.
suspicion(Stray, Role, Opposite, Program, evidence(Met, MayMeet, _, Counts), Extras) :-
    Stray = text(Text, _),
    weight(Text, Counts, 1),
    \+ get_assoc(Text, MayMeet, _),
    member(text(Other, _), Opposite),
    get_assoc(Other, Met, _),
    (   Role == offered(entry)
    ->  is_slip(entry, Text, Other)
    ;   is_slip(other, Text, Other), once(( same_letters(Text, Other) ; looks_mistyped(Text, Other) ))
    ),
    \+ side_by_side(Program, Stray, Other),
    mend(Stray, Other, Opposite, Extras).
%   It names an entry or a key, and is one slip away from a stray on the other side.
suspicion(Stray, Role, Opposite, Program, evidence(Met, MayMeet, Missed, Counts), Extras) :-
    arg(1, Role, Sort),
    memberchk(Sort, [entry, key]),
    Stray = text(Text, _),
    \+ get_assoc(Text, MayMeet, _),
    member(text(Other, _), Opposite),
    Other \== Text,
    \+ ( member(Table, [Met, MayMeet, Missed]), get_assoc(Other, Table, _) ),
    is_slip(other, Text, Other),
    ( Role = wanted(_) -> \+ is_the_typo(Other, Text, Counts) ; is_the_typo(Text, Other, Counts) ),
    \+ side_by_side(Program, Stray, Other),
    mend(Stray, Other, Opposite, Extras).
%   It stands in place of one coordinate of a position, as `Y` does in {'X': 1; 'Y': 2}.
suspicion(Stray, offered(_), Opposite, Program, _, Extras) :-
    Stray = text(Text, _),
    select(Lacking, ['X', 'Z'], [Partner]),
    memberchk(text(Lacking, _), Opposite),
    edits(Text, Lacking, 1),
    side_by_side(Program, Stray, Partner),
    \+ side_by_side(Program, Stray, Lacking),
    mend(Stray, Lacking, Opposite, Extras).
%   It stands in one row of a table, where the other rows have a name that is read.
suspicion(Stray, offered(entry), Opposite, Program, _, Extras) :-
    Stray = text(Text, place(Link, _, _)),
    written_names(Program, Link, Row),
    memberchk(Stray, Row),
    texts(Row, Own),
    member(text(Usual, _), Opposite),
    \+ memberchk(Usual, Own),
    ord_del_element(Own, Text, Common),
    Common \== [],
    ord_add_element(Common, Usual, Names),
    findall(Other, ( written_names(Program, Link, Other), texts(Other, Names) ), [_, _|_]),
    findall(Other, ( written_names(Program, Link, Other), texts(Other, Own) ), [_]),
    mend(Stray, Usual, Opposite, Extras).

%   Those of one record, as the source spells it.
written_names(Program, Link, Names) :- fact(Program, Link, flow(keys(_), values(Names))).

weight(Text, Counts, Weight) :-
    ( get_assoc(Text, Counts, Count) -> true ; Count = 0 ),
    ( field(_, Text, _, _) -> Weight is Count + 1 ; Weight = Count ).

%   Of two near texts that miss each other, the one that the program spells less often is likely to be the typo.
%   A typo may be copied once, so in a close count their looks decide.
is_the_typo(Text, Other, Counts) :-
    weight(Text, Counts, Own),
    weight(Other, Counts, Its),
    (   Own =< Its, field(_, Other, _, _), \+ field(_, Text, _, _)
    ->  true
    ;   Own =:= Its
    ->  looks_mistyped(Text, Other)
    ;   Its - Own =:= 1
    ->  \+ looks_mistyped(Other, Text)
    ;   Own < Its
    ).

%   One record or list that is written with both means both.
side_by_side(Program, Stray, Other) :-
    Stray = text(_, place(Link, _, _)),
    (   written_names(Program, Link, Names), memberchk(Stray, Names), memberchk(text(Other, _), Names)
    ;   fact(Program, Link, flow(_, either(Items))),
        memberchk(values([Stray]), Items),
        memberchk(values([text(Other, _)]), Items)
    ), !.

mend(Stray, Right, Opposite, Extras) :-
    respelling(Stray, Right, Mend),
    text_labels(Right, Opposite, "this says `~w`"-[Right], Labels),
    append(Mend, Labels, Extras).

complaint(offered(key), Text, 'unread-entry', "nothing reads the key `~w`"-[Text]) :- !.
complaint(offered(Sort), Text, 'unread-entry', "nothing reads the entry `~w`"-[Text]) :-
    memberchk(Sort, [entry, probe]), !.
complaint(wanted(key), Text, 'unknown-key', "`~w` is used as a key, but no such belief is made"-[Text]) :- !.
complaint(wanted(agents), Text, 'absent-module', "no known module is called `~w`"-[Text]) :- !.
complaint(wanted(Sort), Text, 'unknown-entry', "`~w` is used as the name of an entry that nothing makes"-[Text]) :-
    memberchk(Sort, [entry, probe]), !.
complaint(_, Text, 'impossible-comparison', "nothing that this is compared with is ever ~w"-[Quoted]) :-
    quoted(Text, Quoted).
