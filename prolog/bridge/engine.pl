:- encoding(utf8).
:- module(botalk_engine, []).

/** <module> Prolog's side of botalk/compiler/bridge/engine.py

Python registers the text of every rule file under a name such as `checks/all`, and a hook serves use_module
from those texts, since Prolog cannot open every path in every locale.

Arguments and replies are strings. A reply starts with `=`, or with `!` when something went wrong.
This file is read from source at every start, so it is short and uses no library.
*/

:- dynamic rule_file/3, loaded/2, loading/1, scratch/1, load_error/1.
:- multifile user:prolog_load_file/2, user:message_hook/3.

% A second Prolog thread would make it unsafe for the host to fork.
:- set_prolog_gc_thread(false).

%!  register(+Format, +Name, +Text, -Reply)
%   Takes the text of a rule file: `source`, or `qlf` (compiled) with one character to a byte.
register(FormatText, NameText, Text, "=") :-
    atom_string(Format, FormatText),
    atom_string(Name, NameText),
    retractall(rule_file(Name, Format, _)),
    assertz(rule_file(Name, Format, Text)).

%!  load(+Name, +Scratch, -Reply)
%   Loads a rule file, all that it uses, and the writer of its answers. Each that has no compiled form leaves
%   one in the folder Scratch, unless that is "".
load(NameText, Scratch, Reply) :-
    atom_string(Name, NameText),
    retractall(scratch(_)),
    ( Scratch == "" -> true ; assertz(scratch(Scratch)) ),
    catch(( load_once('bridge/json_text', _), load_once(Name, _) ), Error, note_error(Name, Error)),
    (   load_error(Text)
    ->  string_concat("!", Text, Reply)
    ;   Reply = "="
    ).

%!  ask(+Name, +QueryText, -Reply)
%   The rule file of this name defines answer/2, whose answer json_text.pl writes.
ask(NameText, QueryText, Reply) :-
    atom_string(Name, NameText),
    loaded(Name, Module),
    catch(( term_string(Query, QueryText, [double_quotes(string)]),
            Module:answer(Query, Answer),
            with_output_to(string(Reply), (write(=), json_text:write_json(Answer)))
          ),
          Error,
          format(string(Reply), "!~W", [Error, [quoted(true), max_depth(12)]])).

%   A relative path in a rule file names another rule file.
user:prolog_load_file(Into:Path, Options) :-
    once(loading(Parent)),
    Path \= library(_),
    \+ ( atom(Path), is_absolute_file_name(Path) ),
    format(atom(Relative), "~w/../~w", [Parent, Path]),
    atomic_list_concat(Steps, /, Relative),
    normal_path(Steps, [], Name),
    load_once(Name, Module),
    (   memberchk(imports(Imports), Options), is_list(Imports)
    ->  true
    ;   module_property(Module, exports(Imports))
    ),
    import_all(Imports, Module, Into).

%   Prolog would only print what is wrong with a file, and go on.
user:message_hook(Message, Kind, _) :-
    memberchk(Kind, [error, warning]),
    once(loading(Name)),
    note_error(Name, Message).

note_error(Name, Message) :-
    ( source_location(_, Line) -> true ; Line = 1 ),
    format(string(Text), "~w.pl:~w: ~q", [Name, Line, Message]),
    assertz(load_error(Text)).

normal_path([], Reversed, Name) :- joined(Reversed, Name).
normal_path([Step|Steps], Before, Name) :-
    (   Step == '..'
    ->  Before = [_|After]
    ;   After = [Step|Before]
    ),
    normal_path(Steps, After, Name).

joined([Name], Name) :- !.
joined([Last|Reversed], Name) :- joined(Reversed, Folder), atomic_list_concat([Folder, /, Last], Name).

import_all([], _, _).
import_all([Predicate|Predicates], Module, Into) :-
    Into:import(Module:Predicate),
    import_all(Predicates, Module, Into).

load_once(Name, Module) :- loaded(Name, Module), !.
load_once(Name, Module) :-
    rule_file(Name, source, Source),
    term_string((:- module(Module, _)), Source), !,
    assertz(loaded(Name, Module)),
    setup_call_cleanup(asserta(loading(Name)), load_rules(Name, Source), retract(loading(Name))).
load_once(Name, _) :-
    throw(error(existence_error(rule_module, Name), _)).

load_rules(Name, Source) :-
    Options = [imports([]), silent(true), optimise(true)],
    (   rule_file(Name, qlf, Code)
    ->  load_text(Name, Code, [format(qlf)|Options])
    ;   catch(scratch_copy(Name, Source, File), _, fail)
    ->  qcompile(File, [encoding(utf8)|Options])
    ;   load_text(Name, Source, Options)
    ).

load_text(Name, Text, Options) :-
    file_in('/botalk', Name, Id),
    setup_call_cleanup(open_string(Text, Stream), load_files(Id, [stream(Stream)|Options]), close(Stream)).

%   qcompile/2 takes only a real file, and writes the .qlf beside it.
scratch_copy(Name, Source, File) :-
    scratch(Folder),
    file_in(Folder, Name, File),
    setup_call_cleanup(open(File, write, Stream, [encoding(utf8)]),
                       ( write(Stream, Source), flush_output(Stream) ),
                       close(Stream, [force(true)])).

%   `checks/all` is Folder/checks.all.pl.
file_in(Folder, Name, File) :-
    atomic_list_concat(Steps, /, Name),
    atomic_list_concat(Steps, '.', Flat),
    atomic_list_concat([Folder, /, Flat, '.pl'], File).
