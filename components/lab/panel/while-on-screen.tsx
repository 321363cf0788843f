import { memo, useEffect, useRef, useState, type ComponentProps, type ReactNode } from 'react';

const Held = memo(
  function Held({ children }: { isOnScreen: boolean; children: ReactNode }): ReactNode {
    return children;
  },
  (_previous, next) => !next.isOnScreen,
);

/** Stops redrawing its children while their whole panel is scrolled out of sight. */
export function WhileOnScreen({ children, className }: ComponentProps<'div'>): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const [isOnScreen, setIsOnScreen] = useState(true);
  useEffect(() => {
    const panel = box.current?.closest('section');
    const observer = new IntersectionObserver(
      (entries) => setIsOnScreen(entries.at(-1)?.isIntersecting ?? true),
      { rootMargin: '300px' },
    );
    if (panel) observer.observe(panel);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={box} className={className}>
      <Held isOnScreen={isOnScreen}>{children}</Held>
    </div>
  );
}
