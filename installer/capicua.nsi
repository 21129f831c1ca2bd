; The installer. build.py defines VERSION, PAYLOAD, OUTPUT and COMPRESSOR.
Target amd64-unicode
SetCompressor ${COMPRESSOR}
ManifestDPIAware true
RequestExecutionLevel user
AllowSkipFiles off

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define NAME "Capicúa"
!define FOLDER "$LOCALAPPDATA\Programs\Capicua"
; An upgrade removes this folder whole, so no module of an older version stays. The data is never in it.
!define PROGRAM "$INSTDIR\program"
!define WINDOW "-m capicua.server.window"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Capicua"

Name "${NAME}"
OutFile "${OUTPUT}"
ShowInstDetails nevershow
ShowUninstDetails nevershow
BrandingText "${NAME} ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "${NAME}"
VIAddVersionKey /LANG=0 FileDescription "${NAME}"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "The Capicúa contributors"

!define MUI_ICON "${PAYLOAD}/capicua.ico"
!define MUI_UNICON "${PAYLOAD}/capicua.ico"
!define MUI_BGCOLOR FBF6E6
!define MUI_WELCOMEFINISHPAGE_BITMAP "${PAYLOAD}/panel.bmp"
!define MUI_UNWELCOMEFINISHPAGE_BITMAP "${PAYLOAD}/panel.bmp"

!define MUI_WELCOMEPAGE_TITLE "${NAME} ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "$(Installed)"
!define MUI_FINISHPAGE_TEXT "$(WhatNext)"
!define MUI_FINISHPAGE_TEXT_LARGE
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "$(OpenNow)"
!define MUI_FINISHPAGE_RUN_FUNCTION OpenTheWindow
!insertmacro MUI_PAGE_FINISH

!define MUI_WELCOMEPAGE_TITLE "$(Uninstall)"
!define MUI_WELCOMEPAGE_TEXT "$(DataIsKept)"
!insertmacro MUI_UNPAGE_WELCOME
!insertmacro MUI_UNPAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "$(Uninstalled)"
!define MUI_FINISHPAGE_TEXT "$(DataIsKept)"
!insertmacro MUI_UNPAGE_FINISH

!include sentences.nsh

; Windows lets nobody write to a DLL that is loaded, and every process of Capicúa has one of these.
!macro FIND_OUT_IF_RUNNING answer
  StrCpy ${answer} "no"
  FindFirst $R0 $R1 "${PROGRAM}\python3*.dll"
  ${DoWhile} $R1 != ""
    ClearErrors
    FileOpen $R2 "${PROGRAM}\$R1" a
    ${If} ${Errors}
      StrCpy ${answer} "yes"
    ${Else}
      FileClose $R2
    ${EndIf}
    FindNext $R0 $R1
  ${Loop}
  FindClose $R0
!macroend

; Nothing is removed until Capicúa has stopped.
!macro REMOVE_THE_PROGRAM
  !insertmacro FIND_OUT_IF_RUNNING $0
  ${If} $0 == "yes"
    ${If} ${Cmd} `MessageBox MB_OKCANCEL|MB_ICONEXCLAMATION "$(WillBeClosed)" /SD IDOK IDCANCEL`
      Quit
    ${EndIf}
    DetailPrint "$(Closing)"
    ExecWait '"${PROGRAM}\pythonw.exe" ${WINDOW} --quit "${PROGRAM}"'
  ${EndIf}
  StrCpy $1 0
  ${DoWhile} $0 == "yes"
    Sleep 500
    IntOp $1 $1 + 1
    ${If} $1 > 30
    ${AndIf} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONSTOP "$(StillOpen)" /SD IDCANCEL IDCANCEL`
      SetErrorLevel 2
      Quit
    ${EndIf}
    !insertmacro FIND_OUT_IF_RUNNING $0
  ${Loop}
  DetailPrint "$(Working)"
  SetDetailsPrint none
  RMDir /r "${PROGRAM}"
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_OK|MB_ICONSTOP "$(OldWindows)" /SD IDOK
    Abort
  ${EndIf}
  StrCpy $INSTDIR "${FOLDER}"
FunctionEnd

Function OpenTheWindow
  Exec '"${PROGRAM}\pythonw.exe" ${WINDOW}'
FunctionEnd

Section
  !insertmacro REMOVE_THE_PROGRAM
  SetOutPath "${PROGRAM}"
  File /r "${PAYLOAD}/program/*"
  File "${PAYLOAD}/capicua.ico"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  ; The shortcuts start in this folder. A browser that Capicúa opens inherits it, and would keep it from being removed.
  SetOutPath "$LOCALAPPDATA"
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}\pythonw.exe" "${WINDOW}" "${PROGRAM}\capicua.ico"
  CreateShortcut "$DESKTOP\${NAME}.lnk" "${PROGRAM}\pythonw.exe" "${WINDOW}" "${PROGRAM}\capicua.ico"

  WriteRegStr HKCU "${LISTING}" DisplayName "${NAME}"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${PROGRAM}\capicua.ico"
  WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${LISTING}" EstimatedSize $0
SectionEnd

; Otherwise it is wherever the uninstaller lies, and a copy of that elsewhere would remove somebody else's folder.
Function un.onInit
  StrCpy $INSTDIR "${FOLDER}"
FunctionEnd

Section Uninstall
  !insertmacro REMOVE_THE_PROGRAM
  Delete "$SMPROGRAMS\${NAME}.lnk"
  Delete "$DESKTOP\${NAME}.lnk"
  DeleteRegKey HKCU "${LISTING}"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
SectionEnd
