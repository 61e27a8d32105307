// The native menus and dialogs in each of the app's languages.
const LANGUAGES = ["en", "de", "ko", "zh"];

const WORDS = {
  file: ["File", "Datei", "파일", "文件"],
  edit: ["Edit", "Bearbeiten", "편집", "编辑"],
  view: ["View", "Ansicht", "보기", "视图"],
  go: ["Go", "Gehe zu", "이동", "前往"],
  help: ["Help", "Hilfe", "도움말", "帮助"],
  addFiles: ["Add Files…", "Dateien hinzufügen…", "파일 추가…", "添加文件…"],
  addFolder: ["Add Folder…", "Ordner hinzufügen…", "폴더 추가…", "添加文件夹…"],
  scan: ["Scan…", "Scannen…", "스캔…", "扫描…"],
  camera: ["Take a Photo…", "Foto aufnehmen…", "사진 찍기…", "拍照…"],
  enterByHand: ["Enter by Hand", "Von Hand erfassen", "직접 입력", "手动录入"],
  switchLibrary: ["Switch Library…", "Bibliothek wechseln…", "라이브러리 전환…", "切换资料库…"],
  undo: ["Undo", "Rückgängig", "실행 취소", "撤销"],
  redo: ["Redo", "Wiederholen", "다시 실행", "重做"],
  search: ["Search", "Suchen", "검색", "搜索"],
  inbox: ["Inbox", "Eingang", "받은 문서", "收件箱"],
  documents: ["Documents", "Belege", "문서", "单据"],
  suppliers: ["Suppliers", "Lieferanten", "거래처", "供应商"],
  charts: ["Charts", "Diagramme", "차트", "图表"],
  exports: ["Export", "Export", "내보내기", "导出"],
  banking: ["Bank", "Bank", "은행", "银行"],
  trash: ["Trash", "Papierkorb", "휴지통", "回收站"],
  settings: ["Settings", "Einstellungen", "설정", "设置"],
  shortcuts: ["Keyboard Shortcuts", "Tastenkürzel", "단축키", "键盘快捷键"],
  quit: ["Quit", "Beenden", "종료", "退出"],
  close: ["Close Window", "Fenster schließen", "창 닫기", "关闭窗口"],
  cut: ["Cut", "Ausschneiden", "잘라내기", "剪切"],
  copy: ["Copy", "Kopieren", "복사", "复制"],
  paste: ["Paste", "Einfügen", "붙여넣기", "粘贴"],
  selectAll: ["Select All", "Alles auswählen", "모두 선택", "全选"],
  resetZoom: ["Actual Size", "Originalgröße", "실제 크기", "实际大小"],
  zoomIn: ["Larger", "Größer", "확대", "放大"],
  zoomOut: ["Smaller", "Kleiner", "축소", "缩小"],
  togglefullscreen: ["Full Screen", "Vollbild", "전체 화면", "全屏"],
  unsaved: [
    "Some files or typing are not saved yet.",
    "Einige Dateien oder Eingaben sind noch nicht gespeichert.",
    "아직 저장되지 않은 파일이나 입력이 있습니다.",
    "还有文件或输入尚未保存。",
  ],
  stay: ["Stay", "Bleiben", "머무르기", "留下"],
  leave: ["Close Anyway", "Trotzdem schließen", "그래도 닫기", "仍然关闭"],
  about: ["About Counterfoil", "Über Counterfoil", "Counterfoil 정보", "关于 Counterfoil"],
};

export type MenuWord = keyof typeof WORDS;

export function menuWord(word: MenuWord, languageTag: string): string {
  return WORDS[word][Math.max(0, LANGUAGES.indexOf(languageTag.slice(0, 2)))] ?? word;
}
