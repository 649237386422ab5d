:- encoding(utf8).
:- module(table_vocabularies, [word/2, vocabulary/3, takes_word/3]).
:- use_module(commands).
:- use_module(game_names).

/** <module> The closed sets of strings that the standard worlds and the runtime give and take */

%!  vocabulary(?Sort, ?Noun, ?Origin)
%   Origin is `game` if the words are 0 A.D.'s names for things, and `botalk` if they are our own.
vocabulary(class, "class", game).
vocabulary(stance, "stance", game).
vocabulary(formation, "formation", game).
vocabulary(civ, "civilisation", game).
vocabulary(supply, "kind of supply", game).
vocabulary(template, "template", game).
vocabulary(technology, "technology", game).
vocabulary(full_type, "template or technology", game).
vocabulary(unit, "unit", game).
vocabulary(building, "building", game).
vocabulary(template_end, "template", game).
vocabulary(any_technology, "technology", game).
vocabulary(any_type, "template or technology", game).
vocabulary(activity, "activity", botalk).
vocabulary(resource, "resource", botalk).
vocabulary(phase, "phase", botalk).
vocabulary(relation, "relation", botalk).
vocabulary(event, "kind of event", botalk).
vocabulary(reason, "reason for a refusal", botalk).
vocabulary(attack, "kind of attack", botalk).
vocabulary(way, "way to travel", botalk).
vocabulary(order, "order", botalk).
vocabulary(kind, "kind of value", botalk).

%!  word(+Sort, ?Word) is nondet.
word(Sort, Word) :- words(Sort, Words), !, member(Word, Words).
word(Sort, Word) :- union(Sort, Sorts), !, member(Part, Sorts), game_name(Part, Word).
word(template_end, Word) :- !,
    game_name(template, Full),
    ( Word = Full ; sub_atom(Full, _, 1, After, /), sub_atom(Full, _, After, 0, Word) ).
word(Sort, Word) :- folder(Sort, Own, Foreign), !,
    (   game_name(short_template, Word),
        once(( game_name(civ, Civ), atomic_list_concat([Own, Civ, Word], /, Full), game_name(template, Full) ))
    ;   game_name(template, Word), \+ sub_atom(Word, 0, _, _, Foreign)
    ).
word(order, Word) :- !, builtin(Word, orders, _, _).
word(Sort, Word) :- game_name(Sort, Word).

words(activity, ['Idle', 'Walking', 'Gathering', 'Returning', 'Building', 'Attacking', 'Healing', 'Fleeing',
                 'Garrisoned']).
words(resource, ['Food', 'Wood', 'Stone', 'Metal']).
words(phase, [village, town, city]).
words(relation, [self, ally, enemy]).
words(event, ['Attacked', 'Trained', 'Built', 'Researched', 'Refused']).
words(reason, ['too few resources', 'requirements not met', 'site blocked', 'target gone', 'no room', 'not ready',
               'not hurt', 'not in this world']).
words(attack, ['Melee', 'Ranged', 'Capture']).
words(way, [land, ship]).
words(kind, [number, string, boolean, null, list, record, belief, plan]).

%   Where the game keeps them, and where it never does. An animal that can be trained is in a third folder.
folder(unit, units, structures).
folder(building, structures, units).

union(any_technology, [short_technology, technology]).
union(any_type, [short_template, short_technology, template, technology]).

%!  takes_word(?Command, ?Label, ?Sort)
takes_word('Nearby', 'Class', class).
takes_word('ChangeStance', 'Stance', stance).
takes_word('Formation', 'Name', formation).
takes_word('Template', 'Type', any_type).
takes_word('Price', 'Type', any_type).
takes_word('CanBuild', 'Type', building).
takes_word('Passable', 'By', way).
takes_word('Joined', 'By', way).
takes_word('Construct', 'Type', building).
takes_word('Train', 'Type', unit).
takes_word('Research', 'Type', any_technology).
takes_word('Upgrade', 'Type', any_type).
takes_word('Barter', 'Sell', resource).
takes_word('Barter', 'Buy', resource).
