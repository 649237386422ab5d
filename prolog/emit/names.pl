:- encoding(utf8).
:- module(emit_names, [python_names/4]).

/** <module> Python names for the names of the core

An author's name stays as it is where Python allows. Every name that we make up has `__` inside it, and an
author's name that has one is spelled out, so the two never meet. A function of the runtime is imported
under another name if a variable has its own, so a variable's Python name never depends on the rest of the module.
*/

%!  python_names(+Core, +Portable, -Names, -Imports) is det.
%   Names maps each name in Core to an atom. Portable lists the words beyond ASCII that Python leaves as they are.
python_names(Core, Portable, Names, Imports) :-
    findall(Name, name_in(Core, Name), Found),
    sort(Found, All),
    foldl(numbered, All, Numbered, none, _),
    pairs_keys_values(Words, Portable, Portable),
    list_to_assoc(Words, Table),
    maplist(python_name(All, Table), Numbered, Pythons),
    pairs_keys_values(Pairs, All, Pythons),
    ord_list_to_assoc(Pairs, Names),
    findall(import_as(Function, Python), member(runtime(Function)-Python, Pairs), Imports).

name_in(Term, Name) :- core_name(Term), !, Name = Term.
name_in([Term|Terms], Name) :- !, member(Member, [Term|Terms]), compound(Member), name_in(Member, Name).
name_in(Term, Name) :- arg(_, Term, Argument), compound(Argument), name_in(Argument, Name).

core_name(runtime(_)).
core_name(command(_)).
core_name(section(_)).
core_name(variable(_, _)).
core_name(made(_, _, _, _)).
core_name(temporary(_, _)).

%   Plans of one name are numbered in source order, which is also their order when sorted. So are perceptions.
numbered(made(Kind, Name, From, Part), made(Name, Part, Ordinal), Last, last(Kind, Name, From, Ordinal)) :- !,
    (   Last = last(Kind, Name, LastFrom, LastOrdinal)
    ->  ( From == LastFrom -> Ordinal = LastOrdinal ; Ordinal is LastOrdinal + 1 )
    ;   Ordinal = 1
    ).
numbered(Name, Name, Last, Last).

python_name(All, _, runtime(Function), Python) :- !,
    ( memberchk(variable(Function, 1), All) -> atom_concat(Function, '__runtime', Python) ; Python = Function ).
python_name(_, Portable, variable(Name, 1), Python) :- !,
    spelled(Name, Portable, Spelled),
    ( stem(Spelled, Stem), reserved(Stem) -> atom_concat(Spelled, '_', Python) ; Python = Spelled ).
python_name(_, Portable, Suffixed, Python) :-
    suffixed(Suffixed, Name, Suffix), !,
    spelled(Name, Portable, Spelled),
    atomic_list_concat([Spelled, '__'|Suffix], Python).

suffixed(variable(Name, Ordinal), Name, [Ordinal]).
suffixed(command(Name), Name, [command]).
suffixed(section(Name), Name, [section]).
suffixed(made(Name, Part, 1), Name, [Part]).
suffixed(made(Name, Part, Ordinal), Name, [Part, '_', Ordinal]).
suffixed(temporary(Purpose, Tag), Purpose, [Tag]).

%   `lambda` becomes `lambda_`, so `lambda_` must become `lambda__`.
stem(Name, Stem) :- atom_concat(Shorter, '_', Name), !, stem(Shorter, Stem).
stem(Name, Name).

reserved(Name) :-
    memberchk(Name, [bool, me, type, 'False', 'None', 'True', and, as, assert, async, await, break, class, continue,
                     def, del, elif, else, except, finally, for, from, global, if, import, in, is, lambda, nonlocal,
                     not, or, pass, raise, return, try, while, with, yield]).

spelled(Name, Portable, Name) :-
    \+ sub_atom(Name, _, _, _, '__'),
    (   atom_codes(Name, [First|Codes]), \+ between(0'0, 0'9, First), maplist(ascii_word_code, [First|Codes])
    ;   get_assoc(Name, Portable, _)
    ), !.
spelled(Name, _, Spelled) :-
    atom_codes(Name, Codes),
    maplist(spelled_code, Codes, Pieces),
    append([u|Pieces], ['__spelled'], All),
    atomic_list_concat(All, Spelled).

spelled_code(Code, Piece) :- Code =\= 0'_, ascii_word_code(Code), !, char_code(Piece, Code).
spelled_code(Code, Piece) :- format(atom(Piece), '_~16r_', [Code]).

ascii_word_code(Code) :- Code < 128, code_type(Code, csym).
