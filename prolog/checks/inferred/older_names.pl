:- encoding(utf8).
:- module(inferred_older_names, [older_name_warning/3]).
:- use_module('../../infer/values').
:- use_module('../../problems').
:- use_module('../../tables/game_names').
:- use_module(program).
:- use_module(wording).

/** <module> A comparison with the older name of a type, in a bot that also has the newer

0 A.D. has renamed some types. A world shows a bot the name that its code has, and the newer if it has both; see
botalk/worlds/rts/names.py. Orders take either, so only a comparison goes wrong. matches.pl describes a meeting.
*/

%!  older_name_warning(+Program, +Meetings, -Warning) is nondet.
older_name_warning(Program, Meetings, Warning) :-
    compared_with_a_type(Program, Meetings, text(Text, Place), Old, New),
    place_at(Place, Link, _),
    once(( same_bot(Program, Link, Other), fact(Program, Other, spells(Spelled)), has_piece(Spelled, New) )),
    warning(Program, Meetings, text(Text, Place), Old, New, Warning).

%   The value is the name Old, or a piece of it that New lacks, and is matched against a type that the world shows.
compared_with_a_type(_, Meetings, text(Text, Place), Old, New) :-
    member(meeting(_, Wanted, Offered), Meetings),
    select(Own, [Wanted, Offered], [Opposite]),
    has_a_type(Opposite),
    member(text(Text, Place), Own),
    renamed(Old, New),
    ends_with_name(Text, Old).
compared_with_a_type(Program, _, text(Text, Place), Old, New) :-
    program_store(Program, Store),
    use(Program, _, _, contains(Holder, Item)),
    values(Store, Holder, Holders),
    has_a_type(Holders),
    values(Store, Item, Items),
    member(text(Text, Place), Items),
    renamed(Old, New),
    has_piece(Old, Text),
    \+ has_piece(New, Text),
    % A piece such as 'marine' may be meant for the types that have kept it.
    forall(( game_name(short_template, Name), has_piece(Name, Text) ), renamed(Name, _)).

has_piece(Text, Piece) :- atom(Text), once(sub_atom(Text, _, _, _, Piece)).

has_a_type(Values) :- member(Sort, [template, technology]), memberchk(word(Sort), Values), !.

ends_with_name(Text, Name) :- ( Text == Name -> true ; atom_concat(Folder, Name, Text), sub_atom(Folder, _, 1, 0, /) ).

%   Outside a bot, the files of a program may each be played alone.
same_bot(Program, Link, Other) :-
    program_agents(Program, Agents),
    ( is_bot(Program) -> append(Agents, Links) ; member(Links, Agents) ),
    memberchk(Link, Links),
    member(Other, Links).

%   If the comparison is inherited, the warning stands at the newer name.
warning(Program, _, text(Text, Place), _, New, Link-warning('impossible-comparison', At, Message, [hint(Hint)])) :-
    place_at(Place, Link, At),
    is_checked(Program, Link), !,
    Message = "this bot also has the newer name `~w`, so it is never shown `~w`"-[New, Text],
    Hint = "use one name for the type throughout".
warning(Program, Meetings, Older, Old, New, Link-warning('impossible-comparison', At, Message, [hint(Hint)|Labels])) :-
    member(meeting(_, Wanted, _), Meetings),
    member(text(Spelled, Place), Wanted),
    has_piece(Spelled, New),
    place_at(Place, Link, At),
    is_checked(Program, Link),
    Older = text(Text, OlderPlace),
    place_at(OlderPlace, Other, _),
    once(same_bot(Program, Other, Link)),
    Message = "with this name the bot is never shown `~w`, which another of its modules looks for"-[Text],
    Hint = "write `~w`, which works on every release"-[Old],
    text_labels(Text, [Older], "it is looked for here", Labels).
