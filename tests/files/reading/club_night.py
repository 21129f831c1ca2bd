"""A made-up chat, as untidy as a club's."""

CLUB_NIGHT = """[24/12/26, 7:42:10 p. m.] Chelo: Buenas noches mi gente!! 🎲 estos son los equipos pa' esta noche 👇

1️⃣ *Los Tigres*
Juan Pérez y Pedro Gómez
Luis Marte y Ramón Díaz
Chelo y Papo Luna ✅

2️⃣ *La Tranca*: María Núñez, Ana Rosa, Yolanda Cruz, Carmen Peña, Fefa, Altagracia Mejía

3) Doble Seis
- José Ureña / Miguel Tavárez
- Nando / El Flaco
- Rafa Soto / Tito Báez
suplente: Wilson

[24/12/26, 7:45:31 p. m.] Doña Milagros: Las Capicúas
1. Milagros Reyes
2. Sonia Féliz
3. Nurys
4. Belkis Mota
5. Josefina Gil
6. Mercedes Lora

5- LOS DEL COLMADO
Kelvin - Manolo
Fausto - Radhamés
Bolívar - Chichí

Empezamos a las 8 en punto, no lleguen tarde 🙏
"""
CLUB_NIGHT_TEAMS = [
    ("Los Tigres", ["Juan Pérez", "Pedro Gómez", "Luis Marte", "Ramón Díaz", "Chelo", "Papo Luna"]),
    ("La Tranca", ["María Núñez", "Ana Rosa", "Yolanda Cruz", "Carmen Peña", "Fefa", "Altagracia Mejía"]),
    ("Doble Seis", ["José Ureña", "Miguel Tavárez", "Nando", "El Flaco", "Rafa Soto", "Tito Báez", "Wilson"]),
    ("Las Capicúas", ["Milagros Reyes", "Sonia Féliz", "Nurys", "Belkis Mota", "Josefina Gil", "Mercedes Lora"]),
    ("LOS DEL COLMADO", ["Kelvin", "Manolo", "Fausto", "Radhamés", "Bolívar", "Chichí"]),
]
