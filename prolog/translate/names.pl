:- encoding(utf8).
:- module(translate_names, [with_names/3, variable_name/2, command_name/2, made_name/3, reserved/1,
                            note_kind/2, declared_kind/2]).
:- use_module('../ast').

/** <module> Python names for the author's names

A name stays as it is where Python allows. Every name that we make up has `__` inside it, and an author's
name that has one is spelled out, so the two never meet.
*/

:- thread_local portable/1, namesake/2, declared_kind/2.
:- meta_predicate with_names(+, +, 0).

%!  with_names(+Portable, +Made, :Goal) is semidet.
%   Portable: the names beyond ASCII that Python leaves as they are. Made: the module's plans and perceptions.
with_names(Portable, Made, Goal) :-
    setup_call_cleanup(
        ( forall(member(Name, Portable), assertz(portable(Name))), number_namesakes(Made) ),
        once(Goal),
        ( retractall(portable(_)), retractall(namesake(_, _)), retractall(declared_kind(_, _)) )).

%!  note_kind(+Binding, +Kind) is det.
%   Keeps the kind of a variable's first value, for declared_kind/2, under the offset of its name.
note_kind(_, unknown) :- !.
note_kind(binding(_, _, at(From, _, _), _, _), Kind) :- assertz(declared_kind(From, Kind)).

number_namesakes(Made) :-
    maplist(name_and_place, Made, Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    forall(( member(_-Places, Groups), nth1(Ordinal, Places, From), Ordinal > 1 ),
           assertz(namesake(From, Ordinal))).

name_and_place(new_plan(at(From, _, _), _, declare(_, Name, _), _, _), plan(Name)-From).
name_and_place(new_perception(at(From, _, _), name(_, Name), _, _), perception(Name)-From).

%!  variable_name(+Binding, -Python) is det.
variable_name(binding(_, Name, _, Hidden, _), Python) :-
    (   Hidden = hides(_, _, Count)
    ->  Ordinal is Count + 1,
        suffixed(Name, Ordinal, Python)
    ;   spelled(Name, Spelled),
        (   stem(Spelled, Stem), reserved(Stem)
        ->  atom_concat(Spelled, '_', Python)
        ;   Python = Spelled
        )
    ).

command_name(Name, Python) :- suffixed(Name, command, Python).

%!  made_name(+PlanOrPerception, +Part, -Python) is det.
made_name(Made, Part, Python) :-
    name_and_place(Made, Named-From),
    arg(1, Named, Name),
    (   namesake(From, Ordinal)
    ->  atomic_list_concat([Part, '_', Ordinal], Suffix)
    ;   Suffix = Part
    ),
    suffixed(Name, Suffix, Python).

suffixed(Name, Suffix, Python) :-
    spelled(Name, Spelled),
    atomic_list_concat([Spelled, '__', Suffix], Python).

%   `lambda` becomes `lambda_`, so `lambda_` must become `lambda__`.
stem(Name, Stem) :- atom_concat(Shorter, '_', Name), !, stem(Shorter, Stem).
stem(Name, Name).

spelled(Name, Name) :-
    \+ sub_atom(Name, _, _, _, '__'),
    (   atom_codes(Name, [First|Codes]), \+ digit(First), maplist(ascii_word_code, [First|Codes])
    ;   portable(Name)
    ), !.
spelled(Name, Spelled) :-
    atom_codes(Name, Codes),
    maplist(spelled_code, Codes, Pieces),
    append([u|Pieces], ['__spelled'], All),
    atomic_list_concat(All, Spelled).

spelled_code(Code, Piece) :- Code =\= 0'_, ascii_word_code(Code), !, char_code(Piece, Code).
spelled_code(Code, Piece) :- format(atom(Piece), '_~16r_', [Code]).

ascii_word_code(Code) :- Code < 128, code_type(Code, csym).

digit(Code) :- between(0'0, 0'9, Code).

%!  reserved(?Name)
%   Python's keywords, and every name that a generated function reads from outside itself.
term_expansion(reserved_words(Words), Facts) :- findall(reserved(Word), member(Word, Words), Facts).

reserved_words(['False', 'None', 'True', and, as, assert, async, await, break, class, continue, def, del,
    elif, else, except, finally, for, from, global, if, import, in, is, lambda, nonlocal, not, or, pass,
    raise, return, try, while, with, yield,
    bool, me,
    'BROADCAST', 'Contained', 'Reference', abandon, absolute, achieve, activate, add, add_perception,
    add_plan, agents, append, ask, assert_that, at_least, at_most, atan2, begin_module, belief, belief_at,
    belief_count, beliefs, believe, bound, capture, ceil, clear_mind, contains, copy, cos, deactivate,
    detrigger, die, distance, divide, each, entry, equal, fail, fixed, floor, forget, forget_all, forget_how,
    gamestate, greater, held, is_active, is_triggered, item, key_of, keys_of, larger, length, less, log,
    modulo, multiply, name_of, negate, new_belief, next_pass, number, only, order, own_plan, power, put,
    random, random_int, remove, remove_perception, remove_plan, reverse, round_half_up, send_forget, sense,
    sin, smaller, sort, sort_by, source_of, speak, split, sqrt, stop, subtract, tell, tell_how, trigger,
    believed, tell_new, compared, denied, joined, find_plan, truth_of, turns, until, update]).
