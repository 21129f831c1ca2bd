"""What people write in a list besides names, in English, Spanish and Polish, as `cells.words` spells it."""

from functools import lru_cache
from itertools import chain

from files.reading.cells import folded, words
from files.reading.vocabulary import RESERVES, TITLE_WORDS


class Phrases:
    """Holds some phrases. Spaces part them, and a hyphen the words of one."""

    def __init__(self, *listed: str) -> None:
        self.all = frozenset(phrase.replace("-", " ") for some in listed for phrase in some.split())
        self._first_words = frozenset(phrase.split()[0] for phrase in self.all)

    def __contains__(self, text: str) -> bool:
        return self.may_start(text) and folded(text[:60]) in self.all

    def may_start(self, text: str) -> bool:
        return first_word(text[:30]) in self._first_words

    def are_in(self, text: str) -> bool:
        if self._first_words.isdisjoint(chain.from_iterable(map(_words_of, text[:300].split()))):
            return False
        said = f" {folded(text[:300])} "
        return any(f" {phrase} " in said for phrase in self.all)


@lru_cache(maxsize=8192)
def _words_of(token: str) -> tuple[str, ...]:
    """Names repeat their words, and folding them is most of the work on a long list."""
    return tuple(words(token))


@lru_cache(maxsize=8192)
def first_word(text: str) -> str:
    return next(iter(_words_of(text[:30].partition(" ")[0])), "")


_RESERVE = " ".join(word for word in RESERVES if len(word) > 3) + " supl rez sustituto sustituta"
_GONE = (
    "baja bajas retirado retirada retirados retiradas retira retiran retiro retiraron cancelado cancelada cancelados "
    "cancela cancelo anulado anulada no-va no-van no-viene no-vienen no-puede no-pueden no-juega no-juegan no-podemos "
    "no-puedo no-vamos no-voy se-borra se-borran se-cae se-caen withdrawn withdrew withdraws cancelled canceled "
    "dropped not-coming rezygnacja rezygnuje rezygnuja wycofany wycofana wycofani nie-gra nie-graja"
)
_WAITING = "espera waiting waitlist standby lista-rezerwowa oczekujacy"
_UNSURE = "duda dudoso dudosa quizas quiza tal-vez por-confirmar sin-confirmar maybe moze"
_PAYMENT = (
    "pago pagado pagada pagados pagadas pagaron paga pagan debe deben abono abonado efectivo transferencia bizum zelle "
    "pendiente confirmado confirmada confirmados confirmadas ok paid unpaid owes confirmed zaplacone oplacone "
    "zaplacil zaplacila wplata"
)
_DETAILS = (
    "tel telf tlf tfno telefono cel celular movil whatsapp phone contacto correo email ci c-i dni cedula lic licencia "
    "licence license licencja capitan capitana captain kapitan capi cap capt delegado delegada titular"
)

CAPTAIN = Phrases("capitan capitana captain kapitan capi cap capt")
OFFICIAL = Phrases("delegado delegada entrenador entrenadora arbitro acompanante coach manager trener kierownik")
RESERVE = Phrases(_RESERVE)
GONE = Phrases(_GONE)
# Alone in a cell these leave no doubt, as “cancelado”, which also means paid, does.
WITHDRAWN = Phrases("baja retirado retirada retirados retiradas withdrawn rezygnacja wycofany wycofana wycofani")
WAITING = Phrases(_WAITING)
UNSURE = Phrases(_UNSURE)
# These start a note after a name, even with no sign before them.
NOTE_STARTS = Phrases(_RESERVE, _GONE, _WAITING, _UNSURE, _PAYMENT, _DETAILS, "llega llegan llegara falta faltan")
# These stand before such a word, and belong to its note: “ya pagó”, “en espera”.
NOTE_LEADS = Phrases("ya no se en de lista sin por not nie")
# These tell a father from his son, so they stay in the name.
KIN = Phrases("padre hijo hija madre jr sr junior senior mayor menor ojciec syn")
NOBODY = Phrases(
    "n-a n-d s-n ninguno ninguna nadie no no-hay no-tiene no-tenemos no-aplica sin-suplente sin-pareja por-confirmar "
    "por-definir pendiente vacante libre disponible companero companera pareja busca-pareja none tbd tba brak"
)
PARTICLES = Phrases("de del la las los el y e i da do dos das di van von der den le san bin al")
CLUB = Phrases("club klub pena casa casino centro asociacion sociedad circulo bar hogar federacion cd ks team equipo")
TITLE = Phrases(
    " ".join(TITLE_WORDS),
    "anotados anotadas apuntados apuntadas inscritas confirmados confirmadas participantes jugadores individual "
    "players singles zawodnicy zapisy grupo group grupa categoria ronda jornada memorial trofeo",
)
# No person is called any of these.
TALK = Phrases(
    "hola buenas buenos gracias saludos favor inscripcion premio premios cupo cupos plazas hora lugar fecha sede "
    "traigan lleven nos vemos que para por hay somos estos estas este esta aqui hoy manana todos lunes martes "
    "miercoles jueves viernes sabado total nota ojo importante precio costo cuota info informacion entrenador "
    "arbitro organiza multimedia omitido omitida mensaje yo me vale perfecto listo dale jaja jajaja suerte "
    "estimado estimada estimados atentamente abrazo asunto corrijo correccion actualizo actualizada "
    "hello hi thanks thank please everyone see you we are is for fee venue date time coach omitted deleted saturday "
    "sunday friday czesc dzieki dziekuje pozdrawiam prosze wpisowe godz sobota sobote niedziela sie trener",
    _PAYMENT,
)
FAREWELL = Phrases("saludo saludos abrazo atentamente cordialmente gracias thanks regards cheers pozdrawiam")
# Talk with one of these may add to the list or take from it.
CHANGE = Phrases(
    _GONE,
    "cambio cambia cambiar entra sale sustituye reemplaza en-lugar en-vez apuntame apuntanos apunta apunto anotame "
    "anotanos anota anoten anotenme agrega agregame agreguen ponme ponnos quita quitame quiten borra borrame voy "
    "tambien replaces instead add remove zamiast dopisz zmiana",
)
