using System.Collections;
using System.Collections.Generic;

namespace Tactus {
  /// <summary>A list that its owner fills again at the next call. <c>foreach</c> over it makes no
  /// garbage.</summary>
  public struct Items<T> : IReadOnlyList<T> {
    readonly List<T> list;

    internal Items(List<T> list) { this.list = list; }

    public int Count => list.Count;
    public T this[int index] => list[index];
    public List<T>.Enumerator GetEnumerator() => list.GetEnumerator();
    IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
  }
}
