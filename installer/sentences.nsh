; NSIS takes the language that Windows is set to, and otherwise the first.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Spanish
!insertmacro MUI_LANGUAGE Polish

!macro SENTENCE name english spanish polish
  LangString ${name} ${LANG_ENGLISH} "${english}"
  LangString ${name} ${LANG_SPANISH} "${spanish}"
  LangString ${name} ${LANG_POLISH} "${polish}"
!macroend
!define GAP "$\r$\n$\r$\n"

!insertmacro SENTENCE Welcome \
  "Capicúa runs domino tournaments from this computer.${GAP}It is installed for you alone, and needs neither the internet nor an administrator.${GAP}If you already have Capicúa, it is replaced by this version, and your tournaments are kept." \
  "Capicúa lleva torneos de dominó desde esta computadora.${GAP}Se instala solo para usted, y no necesita internet ni permisos de administrador.${GAP}Si ya tiene Capicúa, se sustituye por esta versión y sus torneos se conservan." \
  "Capicúa prowadzi turnieje domina na tym komputerze.${GAP}Instaluje się tylko dla Ciebie i nie wymaga internetu ani uprawnień administratora.${GAP}Jeśli masz już ten program, zastąpi go ta wersja, a turnieje zostaną zachowane."
!insertmacro SENTENCE Working \
  "This can take a few minutes…" \
  "Puede tardar unos minutos…" \
  "Może to potrwać kilka minut…"
!insertmacro SENTENCE Installed \
  "Capicúa is installed" \
  "Capicúa está instalado" \
  "Program Capicúa jest zainstalowany"
!insertmacro SENTENCE WhatNext \
  "To open it, double-click the Capicúa icon on the desktop.${GAP}When you first let phones in, Windows will ask whether Python may use the network. Allow it: that is Capicúa." \
  "Para abrirlo, haga doble clic en el icono de Capicúa del escritorio.${GAP}La primera vez que deje entrar a los teléfonos, Windows preguntará si Python puede usar la red. Permítalo: es Capicúa." \
  "Aby go otworzyć, kliknij dwukrotnie ikonę Capicúa na pulpicie.${GAP}Gdy pierwszy raz wpuścisz telefony, Windows zapyta, czy Python może używać sieci. Zezwól: to Capicúa."
!insertmacro SENTENCE OpenNow \
  "Open Capicúa now" \
  "Abrir Capicúa ahora" \
  "Otwórz teraz program Capicúa"
!insertmacro SENTENCE Uninstall \
  "Uninstall Capicúa" \
  "Desinstalar Capicúa" \
  "Odinstaluj program Capicúa"
!insertmacro SENTENCE Uninstalled \
  "Capicúa is uninstalled" \
  "Capicúa se ha desinstalado" \
  "Program Capicúa został odinstalowany"
!insertmacro SENTENCE DataIsKept \
  "Your tournaments, accounts and backups are kept, in this folder:${GAP}$LOCALAPPDATA\capicua${GAP}If you install Capicúa again, it finds them there." \
  "Sus torneos, cuentas y copias de seguridad se conservan en esta carpeta:${GAP}$LOCALAPPDATA\capicua${GAP}Si vuelve a instalar Capicúa, los encontrará allí." \
  "Turnieje, konta i kopie zapasowe pozostają w tym folderze:${GAP}$LOCALAPPDATA\capicua${GAP}Po ponownej instalacji Capicúa je tam znajdzie."
!insertmacro SENTENCE WillBeClosed \
  "Capicúa is open, and will be closed now. If a round is being played, cancel and come back later." \
  "Capicúa está abierto y se va a cerrar. Si se está jugando una ronda, cancele y vuelva más tarde." \
  "Program Capicúa jest otwarty i zostanie teraz zamknięty. Jeśli trwa runda, anuluj i wróć później."
!insertmacro SENTENCE Closing \
  "Closing Capicúa…" \
  "Cerrando Capicúa…" \
  "Zamykanie programu Capicúa…"
!insertmacro SENTENCE StillOpen \
  "Capicúa is still open, so nothing has been changed. Close it, or restart the computer, and try again." \
  "Capicúa sigue abierto, así que no se ha cambiado nada. Ciérrelo, o reinicie la computadora, y vuelva a intentarlo." \
  "Program Capicúa jest nadal otwarty, więc niczego nie zmieniono. Zamknij go lub uruchom komputer ponownie i spróbuj jeszcze raz."
!insertmacro SENTENCE OldWindows \
  "Capicúa needs Windows 10 or later." \
  "Capicúa necesita Windows 10 o posterior." \
  "Capicúa wymaga systemu Windows 10 lub nowszego."
